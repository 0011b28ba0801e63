package osprey.executor.join;

import java.util.List;
import org.jspecify.annotations.Nullable;
import osprey.executor.expression.Evaluator;
import osprey.executor.expression.Evaluators;
import osprey.executor.pipeline.RowNumbers;
import osprey.executor.plan.Expression;
import osprey.executor.plan.PlanNode.HashJoin;
import osprey.spi.vector.Batch;
import osprey.spi.vector.Gatherer;
import osprey.spi.vector.LongVector;
import osprey.spi.vector.Vector;

/// One lane's evaluator of a join's further condition.
final class Residual {
  private final Evaluator condition;
  private final PairColumns columns;
  private final boolean distinctRows;
  private final Gatherer gatherer = new Gatherer();
  private final int[] passed = RowNumbers.buffer();

  private Residual(Expression condition, int probeWidth, JoinTable table, Evaluators evaluators) {
    this.condition = evaluators.compile(condition);
    this.columns = new PairColumns(List.copyOf(condition.columns()), probeWidth, table.rows());
    this.distinctRows = table.hasUniqueKeys();
  }

  /// Null if the join has no such condition.
  static @Nullable Residual of(HashJoin node, JoinTable table, Evaluators evaluators) {
    Expression condition = node.residual();
    return condition == null
        ? null
        : new Residual(condition, node.probe().types().size(), table, evaluators);
  }

  /// Drops the pairs for which it is not true.
  void filter(Batch probe, Pairs pairs) {
    if (pairs.count > 0) {
      pairs.keep(
          passed, condition.select(columns.gatherInPlace(probe, pairs, distinctRows), passed));
    }
  }

  /// Its value for each pair, of which there must be some.
  LongVector evaluate(Batch probe, Pairs pairs) {
    Vector values = condition.evaluate(columns.gatherInPlace(probe, pairs, distinctRows));
    return (LongVector) gatherer.flatten(values, pairs.count);
  }
}
