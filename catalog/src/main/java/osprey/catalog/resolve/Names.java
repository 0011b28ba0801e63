package osprey.catalog.resolve;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import osprey.catalog.builtin.BuiltIns;
import osprey.catalog.builtin.Procedures;
import osprey.catalog.builtin.Procedures.Procedure;
import osprey.catalog.builtin.TypeEntry;
import osprey.catalog.definition.Definition;
import osprey.catalog.definition.ObjectClass;
import osprey.catalog.definition.Role;
import osprey.catalog.lookup.TypeParser;
import osprey.functions.codec.Codecs;
import osprey.functions.text.Identifiers;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.session.NameLookup;
import osprey.spi.session.SessionContext;
import osprey.spi.type.Kind;
import osprey.spi.type.Type;

/// The input and output of `regclass` and its kin.
public record Names(Directory directory, SessionContext session) implements NameLookup {
  @Override
  public long oidOf(Kind kind, String name) {
    return switch (kind) {
      case REGCLASS -> relation(parts(name));
      case REGTYPE -> type(name);
      case REGPROC -> soleProcedure(name);
      case REGPROCEDURE -> procedure(name);
      case REGNAMESPACE ->
          directory
              .schema(single(name))
              .orElseThrow(() -> ObjectClass.SCHEMA.missing(single(name)))
              .oid();
      case REGROLE ->
          directory
              .named(Role.class, single(name))
              .orElseThrow(() -> ObjectClass.ROLE.missing(single(name)))
              .oid();
      default -> throw new IllegalArgumentException(kind + " has no names");
    };
  }

  @Override
  public Optional<String> nameOf(Kind kind, long oid) {
    return switch (kind) {
      case REGCLASS -> directory.relation(oid).map(directory::displayName);
      case REGTYPE -> TypeEntry.withOid(oid).map(TypeEntry::displayName);
      case REGPROC -> Procedures.of(session).withOid(oid).map(this::procedureName);
      case REGPROCEDURE -> Procedures.of(session).withOid(oid).map(Procedure::identity);
      case REGNAMESPACE -> quotedName(oid, Definition.Schema.class);
      case REGROLE -> quotedName(oid, Role.class);
      default -> throw new IllegalArgumentException(kind + " has no names");
    };
  }

  private Optional<String> quotedName(long oid, Class<? extends Definition> kind) {
    return directory
        .entry(oid)
        .filter(entry -> kind.isInstance(entry.definition()))
        .map(entry -> Identifiers.quote(entry.name()));
  }

  private long relation(List<String> name) {
    return directory
        .relation(name)
        .orElseThrow(() -> ObjectClass.RELATION.missing(String.join(".", name)))
        .oid();
  }

  private long type(String name) {
    return TypeEntry.ALL.stream()
        .filter(entry -> entry.type() == null && entry.name().equals(name))
        .findFirst()
        .map(TypeEntry::oid)
        .orElseGet(() -> (long) session.service(TypeParser.class).parse(name).oid());
  }

  private String procedureName(Procedure procedure) {
    boolean overloaded = Procedures.of(session).named(procedure.name()).size() > 1;
    boolean qualified = overloaded || procedure.schema() != BuiltIns.PG_CATALOG;
    return (qualified ? directory.nameOf(procedure.schema()) + "." : "")
        + Identifiers.quote(procedure.name());
  }

  private long soleProcedure(String name) {
    List<Procedure> candidates = procedures(name);
    if (candidates.size() > 1) {
      throw new OspreyException(
          SqlState.AMBIGUOUS_FUNCTION, "more than one function named \"" + name + "\"");
    }
    return candidates.stream().findFirst().orElseThrow(() -> missingFunction(name)).oid();
  }

  private long procedure(String identity) {
    int open = identity.indexOf('(');
    if (open < 0 || !identity.strip().endsWith(")")) {
      throw new OspreyException(
          SqlState.INVALID_TEXT_REPRESENTATION,
          "expected a %s parenthesis".formatted(open < 0 ? "left" : "right"));
    }
    String list = identity.substring(open + 1, identity.lastIndexOf(')'));
    // A comma before a number is part of a type's modifier.
    List<Long> types =
        Stream.of(list.split(",(?!\\s*-?\\d)", -1))
            .filter(text -> !list.isBlank())
            .map(text -> type(text.strip()))
            .toList();
    return procedures(identity.substring(0, open)).stream()
        .filter(procedure -> procedure.parameterTypes().equals(types))
        .findFirst()
        .orElseThrow(() -> missingFunction(identity))
        .oid();
  }

  private List<Procedure> procedures(String name) {
    List<String> parts = parts(name);
    String schema = parts.size() == 1 ? "pg_catalog" : directory.schemaPart(parts);
    return Procedures.of(session).named(parts.getLast()).stream()
        .filter(procedure -> directory.nameOf(procedure.schema()).equals(schema))
        .toList();
  }

  private static OspreyException missingFunction(String name) {
    return new OspreyException(
        SqlState.UNDEFINED_FUNCTION, "function \"" + name + "\" does not exist");
  }

  /// The parts of a dotted name that is given as text, each cut to the length of a `name`.
  public static List<String> parts(String name) {
    return Identifiers.split(name, '.')
        .filter(parts -> !parts.isEmpty())
        .orElseThrow(Names::invalidName)
        .stream()
        .map(part -> Codecs.of(Type.NAME).parse(part).toString())
        .toList();
  }

  private static String single(String name) {
    List<String> parts = parts(name);
    if (parts.size() != 1) {
      throw invalidName();
    }
    return parts.getFirst();
  }

  private static OspreyException invalidName() {
    return new OspreyException(SqlState.INVALID_NAME, "invalid name syntax");
  }
}
