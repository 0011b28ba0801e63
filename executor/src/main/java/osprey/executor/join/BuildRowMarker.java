package osprey.executor.join;

import org.jspecify.annotations.Nullable;
import osprey.executor.expression.Evaluators;
import osprey.executor.pipeline.Operator;
import osprey.executor.pipeline.RowNumbers;
import osprey.executor.plan.PlanNode.HashJoin;
import osprey.spi.vector.Batch;

/// The probe of a join that only asks whether each build row has a match. It gives no rows.
final class BuildRowMarker implements Operator {
  private final Candidates candidates;
  private final @Nullable Residual residual;
  private final boolean[] matched;
  private final Pairs pairs = new Pairs();
  private final int[] unsettled = RowNumbers.buffer();
  private Batch probe = Batch.EMPTY;

  BuildRowMarker(HashJoin node, JoinTable table, boolean[] matched, Evaluators evaluators) {
    this.candidates = new Candidates(table);
    this.residual = Residual.of(node, table, evaluators);
    this.matched = matched;
  }

  @Override
  public Batch process(Batch input) {
    probe = input;
    candidates.start(input);
    return step();
  }

  @Override
  public @Nullable Batch more() {
    return candidates.isExhausted() ? null : step();
  }

  private Batch step() {
    if (residual == null) {
      candidates.flagBuildRows(matched);
      return Batch.EMPTY;
    }
    candidates.takeInOrder(pairs, Batch.MAX_ROWS);
    int count = 0;
    for (int i = 0; i < pairs.count; i++) {
      unsettled[count] = i;
      count += matched[pairs.buildRows[i]] ? 0 : 1;
    }
    pairs.keep(unsettled, count);
    residual.filter(probe, pairs);
    for (int i = 0; i < pairs.count; i++) {
      matched[pairs.buildRows[i]] = true;
    }
    return Batch.EMPTY;
  }
}
