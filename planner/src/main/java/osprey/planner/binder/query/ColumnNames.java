package osprey.planner.binder.query;

import com.google.common.base.Ascii;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import osprey.planner.ast.Expression;

/// PostgreSQL's names for the columns that a query leaves unnamed.
final class ColumnNames {
  private static final String NO_NAME = "?column?";

  private ColumnNames() {}

  /// The name for an expression, given the name of each subquery's column.
  static String of(Expression expression, Function<Expression.Subquery, String> subqueries) {
    String name = strong(expression, subqueries);
    return name != null ? name : weak(expression);
  }

  /// A name that the value brings with it, and keeps through a cast or as the ELSE of a CASE.
  private static @Nullable String strong(
      Expression expression, Function<Expression.Subquery, String> subqueries) {
    return switch (expression) {
      case Expression.ColumnReference column -> column.name().name();
      case Expression.Star star -> star.table().isEmpty() ? null : star.table().getLast();
      case Expression.FieldSelection selection -> selection.field();
      case Expression.Subscript subscript -> strong(subscript.container(), subqueries);
      case Expression.FunctionCall call -> call.name().name();
      case Expression.JsonCall json -> json.call().name().name();
      case Expression.JsonArrayQuery _ -> "json_array";
      case Expression.JsonQuery json -> Ascii.toLowerCase(json.result().form().name());
      case Expression.Cast cast -> strong(cast.operand(), subqueries);
      case Expression.Collate collate -> strong(collate.operand(), subqueries);
      case Expression.Case choice ->
          choice.otherwise() == null ? null : strong(choice.otherwise(), subqueries);
      case Expression.Conditional conditional -> Ascii.toLowerCase(conditional.kind().name());
      case Expression.SessionValue value -> value.keyword();
      case Expression.ArrayConstructor _ -> "array";
      case Expression.RowConstructor _ -> "row";
      case Expression.Grouping _ -> "grouping";
      case Expression.Subquery query -> subqueries.apply(query);
      default -> null;
    };
  }

  private static String weak(Expression expression) {
    return switch (expression) {
      case Expression.Cast cast -> cast.type().name().name();
      case Expression.Case _ -> "case";
      case Expression.Collate collate -> weak(collate.operand());
      case Expression.Subscript subscript -> weak(subscript.container());
      default -> NO_NAME;
    };
  }
}
