package osprey.catalog.builtin;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import osprey.functions.Functions;
import osprey.functions.call.Signature;
import osprey.functions.call.Volatility;
import osprey.functions.text.Identifiers;
import osprey.spi.session.SessionContext;
import osprey.spi.type.Column;
import osprey.spi.type.Kind;
import osprey.spi.type.Type;

/// What `pg_proc` and `pg_operator` list: the registry's signatures, and the functions that
/// `pg_type` names. Oids are the same in each run of one release.
public final class Procedures {
  private static final long FIRST_OID = 6000;
  private static final Map<Functions, Procedures> BY_REGISTRY = new ConcurrentHashMap<>();

  /// A parameter or an output column.
  ///
  /// @param mode `i`, `v` for variadic or `o` for output
  public record Argument(String name, char mode, TypeEntry type, @Nullable String defaultText) {}

  /// A function, aggregate or operator.
  ///
  /// @param signature has no types for a function of `pg_type`, which SQL cannot call
  public record Procedure(
      long oid, Signature signature, List<Argument> arguments, long resultType) {
    public String name() {
      return signature.name();
    }

    public long schema() {
      return name().startsWith("_pg_") ? BuiltIns.INFORMATION_SCHEMA : BuiltIns.PG_CATALOG;
    }

    public List<Long> parameterTypes() {
      return inputs().map(argument -> argument.type().oid()).toList();
    }

    /// The name and parameter types, as `regprocedure` writes them.
    public String identity() {
      return inputs()
          .map(argument -> argument.type().displayName())
          .collect(Collectors.joining(",", Identifiers.quote(name()) + "(", ")"));
    }

    public boolean returnsSet() {
      return signature.form() == Signature.Form.SET_RETURNING;
    }

    /// As `pg_proc.prokind` has it.
    public char kind() {
      return switch (signature.form()) {
        case SCALAR, SET_RETURNING -> 'f';
        case AGGREGATE, ORDERED_SET, HYPOTHETICAL_SET -> 'a';
        case WINDOW -> 'w';
      };
    }

    private Stream<Argument> inputs() {
      return arguments.stream().filter(argument -> argument.mode() != 'o');
    }
  }

  private final List<Procedure> all = new ArrayList<>();
  private final Map<String, List<Procedure>> byName = new HashMap<>();

  private Procedures(Functions functions) {
    for (TypeEntry type : TypeEntry.ALL) {
      long value = type.isArray() ? Kind.ANYARRAY.oid() : type.oid();
      addTypeFunction(type, "in", TypeEntry.CSTRING, value);
      addTypeFunction(type, "out", value, TypeEntry.CSTRING);
      addTypeFunction(type, "recv", TypeEntry.INTERNAL, value);
      addTypeFunction(type, "send", value, Kind.BYTEA.oid());
      addTypeFunction(type, "typmodin", TypeEntry.INTERNAL, Kind.INT4.oid());
      addTypeFunction(type, "typmodout", Kind.INT4.oid(), TypeEntry.CSTRING);
      addTypeFunction(type, "subscript", TypeEntry.INTERNAL, TypeEntry.INTERNAL);
    }
    for (Signature signature : functions.all()) {
      if (!signature.isInternal()) {
        add(signature, argumentsOf(signature), signature.resultType().oid());
      }
    }
  }

  public static Procedures of(SessionContext session) {
    return BY_REGISTRY.computeIfAbsent(session.service(Functions.class), Procedures::new);
  }

  public Stream<Procedure> functions() {
    return all.stream().filter(procedure -> !procedure.signature().isOperator());
  }

  public Stream<Procedure> operators() {
    return all.stream().filter(procedure -> procedure.signature().isOperator());
  }

  public List<Procedure> named(String name) {
    return byName.getOrDefault(name, List.of());
  }

  public Optional<Procedure> withOid(long oid) {
    long index = oid - FIRST_OID;
    return index >= 0 && index < all.size() ? Optional.of(all.get((int) index)) : Optional.empty();
  }

  /// Zero if the type has no function in that role.
  public long typeFunction(TypeEntry type, String role) {
    return type.function(role).map(name -> named(name).getFirst().oid()).orElse(0L);
  }

  private static List<Argument> argumentsOf(Signature signature) {
    List<Argument> arguments = new ArrayList<>();
    for (Signature.Parameter parameter : signature.parameters()) {
      boolean repeats =
          signature.variadic() && arguments.size() == signature.parameters().size() - 1;
      arguments.add(
          new Argument(
              parameter.name(),
              repeats ? 'v' : 'i',
              TypeEntry.of(parameter.type()),
              parameter.defaultText()));
    }
    for (Column column : signature.outputColumns()) {
      arguments.add(new Argument(column.name(), 'o', TypeEntry.of(column.type()), null));
    }
    return arguments;
  }

  private void addTypeFunction(TypeEntry type, String role, long parameter, long result) {
    Argument argument = new Argument("", 'i', TypeEntry.withOid(parameter).orElseThrow(), null);
    type.function(role)
        .filter(name -> !byName.containsKey(name))
        .map(
            name ->
                new Signature(
                    name,
                    Signature.Form.SCALAR,
                    List.of(),
                    Type.UNKNOWN,
                    List.of(),
                    Volatility.STABLE,
                    true,
                    false,
                    0))
        .ifPresent(signature -> add(signature, List.of(argument), result));
  }

  private void add(Signature signature, List<Argument> arguments, long result) {
    Procedure procedure = new Procedure(FIRST_OID + all.size(), signature, arguments, result);
    all.add(procedure);
    byName.computeIfAbsent(signature.name(), _ -> new ArrayList<>()).add(procedure);
  }
}
