package osprey.planner.binder.typing;

import static osprey.planner.binder.typing.Errors.error;
import static osprey.planner.binder.typing.Errors.syntaxError;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import osprey.planner.ast.QualifiedName;
import osprey.planner.ast.TypeName;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.type.Kind;
import osprey.spi.type.Type;

/// Finds the type that a name and its modifiers denote.
public final class TypeResolver {
  private static final int MAX_CHARACTERS = 10_485_760;
  private static final int MAX_NUMERIC_DIGITS = 1000;
  private static final int MAX_SECOND_DIGITS = 6;
  private static final int ANY_INTERVAL_PRECISION = 0xFFFF;

  private static final Map<String, Type> TYPES = types();

  /// PostgreSQL's types that Osprey lacks.
  private static final Pattern MISSING =
      Pattern.compile(
          "bit|varbit|money|xml|inet|cidr|macaddr8?|tsvector|tsquery|tid|cid|xid8|pg_lsn"
              + "|point|line|lseg|box|path|polygon|circle|(small|big)?serial[248]?|(int4|int8|num|ts|tstz|date)(multi)?range"
              + "|reg(oper|operator|config|dictionary|collation)");

  private TypeResolver() {}

  public static Type resolve(TypeName name) {
    Type type = find(name.name()).orElseThrow(() -> missing(name));
    if (!name.modifiers().isEmpty()) {
      type = withModifiers(type, name);
    }
    if (name.array() && !type.isArray() && type.kind().arrayOid() == 0) {
      throw missing(name);
    }
    return name.array() ? type.array() : type;
  }

  public static Optional<Type> find(QualifiedName name) {
    return isBuiltIn(name) ? Optional.ofNullable(TYPES.get(name.name())) : Optional.empty();
  }

  static boolean isBuiltIn(QualifiedName name) {
    return name.qualifier().isEmpty() || name.qualifier().getLast().equals("pg_catalog");
  }

  private static OspreyException missing(TypeName name) {
    return MISSING.matcher(name.name().name()).matches()
        ? OspreyException.unsupported("type " + name.name().name()).at(name.position())
        : error(
            SqlState.UNDEFINED_OBJECT,
            name.position(),
            "type \"%s%s\" does not exist".formatted(name.name(), name.array() ? "[]" : ""));
  }

  private static Type withModifiers(Type type, TypeName name) {
    List<Integer> modifiers = name.modifiers();
    int first = modifiers.getFirst();
    int position = name.position();
    if (modifiers.size() > (type.kind() == Kind.NUMERIC || type.kind() == Kind.INTERVAL ? 2 : 1)) {
      throw error(SqlState.INVALID_PARAMETER_VALUE, position, "invalid type modifier");
    }
    return switch (type.kind()) {
      case VARCHAR ->
          Type.varchar(within(first, 1, MAX_CHARACTERS, "length for type varchar", position));
      case BPCHAR ->
          Type.bpchar(within(first, 1, MAX_CHARACTERS, "length for type char", position));
      case NUMERIC ->
          Type.numeric(
              within(first, 1, MAX_NUMERIC_DIGITS, "NUMERIC precision " + first, position),
              modifiers.size() == 1
                  ? 0
                  : within(
                      modifiers.getLast(),
                      -MAX_NUMERIC_DIGITS,
                      MAX_NUMERIC_DIGITS,
                      "NUMERIC scale " + modifiers.getLast(),
                      position));
      case TIME, TIMETZ, TIMESTAMP, TIMESTAMPTZ -> type.withModifier(secondDigits(first, position));
      case INTERVAL ->
          type.withModifier(
              first << Short.SIZE
                  | (modifiers.size() == 1
                      ? ANY_INTERVAL_PRECISION
                      : secondDigits(modifiers.getLast(), position)));
      default ->
          throw syntaxError(
              position,
              "type modifier is not allowed for type \"%s\"".formatted(name.name().name()));
    };
  }

  /// More digits than microseconds have count as microseconds.
  private static int secondDigits(int precision, int position) {
    return within(
        Math.min(precision, MAX_SECOND_DIGITS),
        0,
        MAX_SECOND_DIGITS,
        "precision " + precision,
        position);
  }

  private static int within(int value, int least, int most, String what, int position) {
    if (value < least || value > most) {
      throw error(
          SqlState.INVALID_PARAMETER_VALUE,
          position,
          "%s must be between %d and %d".formatted(what, least, most));
    }
    return value;
  }

  private static Map<String, Type> types() {
    Map<String, Type> types = new HashMap<>();
    for (Kind kind : Kind.values()) {
      if (kind != Kind.ARRAY && kind.compareTo(Kind.ANY) < 0) {
        types.put(kind.catalogName(), Type.of(kind));
      }
      if (kind.arrayOid() != 0) {
        types.put("_" + kind.catalogName(), Type.of(kind).array());
      }
    }
    return types;
  }
}
