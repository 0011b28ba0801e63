package osprey.functions.jsonfunction;

import static osprey.functions.call.Volatility.STABLE;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import osprey.functions.call.CallContext;
import osprey.functions.call.Sql;
import osprey.functions.json.Jsonb;
import osprey.functions.jsonpath.JsonPath;
import osprey.functions.jsonpath.PathScope;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;

/// Operators and functions that apply an SQL/JSON path.
public final class PathFunctions {
  private static final String PARAMETERS =
      "(target jsonb, path jsonpath, vars jsonb = '{}', silent bool = 'false')";
  private static final Jsonb NO_VARIABLES = new Jsonb.Document(Jsonb.newMembers());

  private PathFunctions() {}

  @Sql(
      value = "jsonb_path_query jsonb_path_query_tz" + PARAMETERS + " -> setof jsonb",
      volatility = STABLE)
  static Stream<Jsonb> query(
      Jsonb target, JsonPath path, Jsonb variables, boolean silent, CallContext context) {
    return run(target, path, variables, silent, context).orElse(List.of()).stream();
  }

  @Sql(
      value = "jsonb_path_query_array jsonb_path_query_array_tz" + PARAMETERS + " -> jsonb",
      volatility = STABLE)
  static Jsonb queryArray(
      Jsonb target, JsonPath path, Jsonb variables, boolean silent, CallContext context) {
    return new Jsonb.Array(query(target, path, variables, silent, context).toList());
  }

  @Sql(
      value = "jsonb_path_query_first jsonb_path_query_first_tz" + PARAMETERS + " -> jsonb",
      volatility = STABLE)
  static @Nullable Jsonb queryFirst(
      Jsonb target, JsonPath path, Jsonb variables, boolean silent, CallContext context) {
    return query(target, path, variables, silent, context).findFirst().orElse(null);
  }

  @Sql(
      value = "jsonb_path_exists jsonb_path_exists_tz" + PARAMETERS + " -> bool",
      volatility = STABLE)
  static @Nullable Boolean exists(
      Jsonb target, JsonPath path, Jsonb variables, boolean silent, CallContext context) {
    return run(target, path, variables, silent, context)
        .map(items -> !items.isEmpty())
        .orElse(null);
  }

  @Sql("@?(jsonb, jsonpath) -> bool")
  static @Nullable Boolean exists(Jsonb target, JsonPath path, CallContext context) {
    return exists(target, path, NO_VARIABLES, true, context);
  }

  @Sql(
      value = "jsonb_path_match jsonb_path_match_tz" + PARAMETERS + " -> bool",
      volatility = STABLE)
  static @Nullable Boolean match(
      Jsonb target, JsonPath path, Jsonb variables, boolean silent, CallContext context) {
    List<Jsonb> items = query(target, path, variables, silent, context).toList();
    if (items.size() == 1 && items.getFirst() instanceof Jsonb.Bool(boolean value)) {
      return value;
    }
    if (silent || items.equals(List.of(new Jsonb.Nil()))) {
      return null;
    }
    throw new OspreyException(
        SqlState.SINGLETON_SQL_JSON_ITEM_REQUIRED, "single boolean result is expected");
  }

  @Sql("@@(jsonb, jsonpath) -> bool")
  static @Nullable Boolean match(Jsonb target, JsonPath path, CallContext context) {
    return match(target, path, NO_VARIABLES, true, context);
  }

  private static Optional<List<Jsonb>> run(
      Jsonb target, JsonPath path, Jsonb variables, boolean silent, CallContext context) {
    if (!(variables instanceof Jsonb.Document document)) {
      throw JsonValues.invalid("\"vars\" argument is not an object");
    }
    boolean usesZone = context.call().name().endsWith("_tz");
    return run(
        target, path, new PathScope(document.members(), usesZone, context.session()), silent);
  }

  /// Empty if an error was silenced.
  static Optional<List<Jsonb>> run(Jsonb target, JsonPath path, PathScope scope, boolean silent) {
    try {
      return Optional.of(path.query(target, scope));
    } catch (OspreyException e) {
      if (!silent || !e.state().isDataException()) {
        throw e;
      }
      return Optional.empty();
    }
  }
}
