package osprey.functions.jsonfunction;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import osprey.functions.call.Sql;
import osprey.functions.json.Jsonb;
import osprey.functions.jsonpath.JsonPath;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.session.SessionContext;

/// Operators and functions that apply an SQL/JSON path.
public final class PathFunctions {
  private static final String PARAMETERS =
      "(target jsonb, path jsonpath, vars jsonb = '{}', silent bool = 'false')";
  private static final Jsonb NO_VARIABLES = new Jsonb.Document(Jsonb.newMembers());

  private PathFunctions() {}

  @Sql("jsonb_path_query jsonb_path_query_tz" + PARAMETERS + " -> setof jsonb")
  static Stream<Jsonb> query(
      Jsonb target, JsonPath path, Jsonb variables, boolean silent, SessionContext session) {
    return run(target, path, variables, silent, session).orElse(List.of()).stream();
  }

  @Sql("jsonb_path_query_array jsonb_path_query_array_tz" + PARAMETERS + " -> jsonb")
  static Jsonb queryArray(
      Jsonb target, JsonPath path, Jsonb variables, boolean silent, SessionContext session) {
    return new Jsonb.Array(query(target, path, variables, silent, session).toList());
  }

  @Sql("jsonb_path_query_first jsonb_path_query_first_tz" + PARAMETERS + " -> jsonb")
  static @Nullable Jsonb queryFirst(
      Jsonb target, JsonPath path, Jsonb variables, boolean silent, SessionContext session) {
    return query(target, path, variables, silent, session).findFirst().orElse(null);
  }

  @Sql("jsonb_path_exists jsonb_path_exists_tz" + PARAMETERS + " -> bool")
  static @Nullable Boolean exists(
      Jsonb target, JsonPath path, Jsonb variables, boolean silent, SessionContext session) {
    return run(target, path, variables, silent, session)
        .map(items -> !items.isEmpty())
        .orElse(null);
  }

  @Sql("@?(jsonb, jsonpath) -> bool")
  static @Nullable Boolean exists(Jsonb target, JsonPath path, SessionContext session) {
    return exists(target, path, NO_VARIABLES, true, session);
  }

  @Sql("jsonb_path_match jsonb_path_match_tz" + PARAMETERS + " -> bool")
  static @Nullable Boolean match(
      Jsonb target, JsonPath path, Jsonb variables, boolean silent, SessionContext session) {
    List<Jsonb> items = query(target, path, variables, silent, session).toList();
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
  static @Nullable Boolean match(Jsonb target, JsonPath path, SessionContext session) {
    return match(target, path, NO_VARIABLES, true, session);
  }

  /// Empty if an error was silenced.
  private static Optional<List<Jsonb>> run(
      Jsonb target, JsonPath path, Jsonb variables, boolean silent, SessionContext session) {
    if (!(variables instanceof Jsonb.Document document)) {
      throw JsonValues.invalid("\"vars\" argument is not an object");
    }
    try {
      return Optional.of(path.query(target, document.members(), session));
    } catch (OspreyException e) {
      if (!silent || !e.state().isDataException()) {
        throw e;
      }
      return Optional.empty();
    }
  }
}
