package osprey.planner.ast;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// A query with the clauses that apply to its whole result.
///
/// @param limit null without a limit and for LIMIT ALL
public record Query(
    @Nullable With with,
    QueryBody body,
    List<SortItem> orderBy,
    @Nullable Expression offset,
    @Nullable Expression limit,
    boolean withTies)
    implements Statement, QueryBody {

  public static Query of(QueryBody body) {
    return body instanceof Query query
        ? query
        : new Query(null, body, List.of(), null, null, false);
  }

  public record With(boolean recursive, List<CommonTable> tables) {}

  /// A named query of a WITH clause.
  ///
  /// @param materialized null where the query leaves it open
  public record CommonTable(
      Identifier name, List<Identifier> columns, @Nullable Boolean materialized, Query query) {}
}
