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
    boolean withTies,
    List<Locking> locking)
    implements Statement, QueryBody {

  public static Query of(QueryBody body) {
    return body instanceof Query query
        ? query
        : new Query(null, body, List.of(), null, null, false, List.of());
  }

  /// The same query FOR UPDATE.
  public Query lockingAll() {
    return new Query(with, body, orderBy, offset, limit, withTies, List.of(new Locking(List.of())));
  }

  /// FOR UPDATE, FOR SHARE and their kin.
  ///
  /// @param tables empty for all those of the query
  public record Locking(List<QualifiedName> tables) {}

  public record With(boolean recursive, List<CommonTable> tables) {}

  /// A named query of a WITH clause.
  ///
  /// @param materialized null where the query leaves it open
  public record CommonTable(
      Identifier name,
      List<Identifier> columns,
      @Nullable Boolean materialized,
      Query query,
      @Nullable Search search,
      @Nullable Cycle cycle) {}

  /// `SEARCH DEPTH FIRST BY columns SET sequence`, or BREADTH.
  public record Search(boolean breadthFirst, List<Identifier> columns, Identifier sequence) {}

  /// `CYCLE columns SET mark TO found DEFAULT otherwise USING path`.
  public record Cycle(
      List<Identifier> columns,
      Identifier mark,
      Expression found,
      Expression otherwise,
      Identifier path) {}
}
