package osprey.planner.binder.query;

import java.util.List;
import java.util.function.IntUnaryOperator;
import osprey.planner.ast.Expression;

/// Finds where an expression begins, which is where an error about the whole of it points.
final class Positions {
  private Positions() {}

  static int start(Expression expression) {
    Expression first =
        switch (expression) {
          case Expression.Operation operation -> operation.left();
          case Expression.And and -> and.operands().getFirst();
          case Expression.Or or -> or.operands().getFirst();
          case Expression.Is test -> test.operand();
          case Expression.DistinctFrom test -> test.left();
          case Expression.Between between -> between.operand();
          case Expression.InList in -> in.operand();
          case Expression.QuantifiedArray any -> any.operand();
          case Expression.QuantifiedSubquery any -> any.operand();
          case Expression.Cast cast -> cast.operand();
          case Expression.Collate collate -> collate.operand();
          default -> null;
        };
    return first == null ? expression.position() : Math.min(expression.position(), start(first));
  }

  /// The start of the expression at an index of a list.
  static IntUnaryOperator of(List<Expression> expressions) {
    return index -> start(expressions.get(index));
  }
}
