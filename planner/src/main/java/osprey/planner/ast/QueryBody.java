package osprey.planner.ast;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// What produces a query's rows.
public sealed interface QueryBody
    permits Query, QueryBody.Select, QueryBody.Values, QueryBody.SetOperation {

  record Select(
      boolean distinct,
      List<Expression> distinctOn,
      List<SelectItem> items,
      List<FromItem> from,
      @Nullable Expression where,
      @Nullable GroupBy groupBy,
      @Nullable Expression having,
      List<Window.Named> windows)
      implements QueryBody {

    /// `SELECT items FROM from`.
    public static Select of(List<SelectItem> items, List<FromItem> from) {
      return new Select(false, List.of(), items, from, null, null, null, List.of());
    }
  }

  record SelectItem(Expression expression, @Nullable String alias) {}

  record Values(List<List<Expression>> rows) implements QueryBody {}

  /// A run of the same operator, applied from left to right to two or more operands.
  record SetOperation(SetOperator operator, boolean all, List<QueryBody> operands)
      implements QueryBody {}

  enum SetOperator {
    UNION,
    INTERSECT,
    EXCEPT
  }
}
