package osprey.executor.join;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import osprey.executor.expression.Evaluators;
import osprey.executor.pipeline.Operator;
import osprey.executor.plan.JoinType;
import osprey.executor.plan.PlanNode.HashJoin;
import osprey.spi.vector.Batch;
import osprey.spi.vector.Selection;

/// The probe of a join that gives pairs of rows, in the order of the probe rows.
final class PairProbe implements Operator {
  private final JoinType type;
  private final JoinTable table;
  private final Candidates candidates;
  private final @Nullable Residual residual;
  private final PairColumns output;
  private final boolean @Nullable [] matchedBuildRows;
  private final Pairs pairs = new Pairs();
  private Batch probe = Batch.EMPTY;

  /// For a join that keeps every probe row: the pairs with the unmatched rows among them.
  private final @Nullable Pairs padded;

  /// For such a join: the first of `pairs`, and the first probe row, not yet in `padded`.
  private int nextPair;

  private int nextRow;
  private int lastMatchedRow;

  PairProbe(
      HashJoin node,
      JoinTable table,
      boolean @Nullable [] matchedBuildRows,
      Evaluators evaluators) {
    this.type = node.type();
    this.table = table;
    this.matchedBuildRows = matchedBuildRows;
    candidates = new Candidates(table);
    residual = Residual.of(node, table, evaluators);
    output = new PairColumns(node.output(), node.probe().types().size(), table.rows());
    padded = type.dropsUnmatchedProbeRows() ? null : new Pairs();
  }

  @Override
  public Batch process(Batch input) {
    probe = input;
    candidates.start(input);
    nextRow = 0;
    lastMatchedRow = -1;
    return step();
  }

  @Override
  public @Nullable Batch more() {
    boolean done = candidates.isExhausted() && (padded == null || nextRow == probe.rowCount());
    return done ? null : step();
  }

  private Batch step() {
    if (padded == null || nextPair == pairs.count) {
      findMatches();
    }
    Pairs result = padded == null ? pairs : table.hasUniqueKeys() ? padAll(padded) : pad(padded);
    return result.count == 0 ? Batch.EMPTY : output.gather(probe, result, table.hasUniqueKeys());
  }

  private void findMatches() {
    candidates.takeInOrder(pairs, Batch.MAX_ROWS);
    nextPair = 0;
    if (residual != null) {
      residual.filter(probe, pairs);
    }
    for (int i = 0; matchedBuildRows != null && i < pairs.count; i++) {
      // Reading first keeps the lanes from taking the flags' cache lines from each other.
      if (!matchedBuildRows[pairs.buildRows[i]]) {
        matchedBuildRows[pairs.buildRows[i]] = true;
      }
    }
  }

  /// With unique keys, one step finds every match, and each probe row comes once.
  private Pairs padAll(Pairs target) {
    target.count = probe.rowCount();
    System.arraycopy(Selection.all(target.count).rows(), 0, target.probeRows, 0, target.count);
    Arrays.fill(target.buildRows, 0, target.count, table.rows().rowCount());
    for (; nextPair < pairs.count; nextPair++) {
      target.buildRows[pairs.probeRows[nextPair]] = pairs.buildRows[nextPair];
    }
    nextRow = target.count;
    return target;
  }

  /// Merges the matches with the rows that now are known to have none.
  private Pairs pad(Pairs target) {
    int settledRows = candidates.isExhausted() ? probe.rowCount() : candidates.nextRow();
    target.count = 0;
    while (target.count < Batch.MAX_ROWS) {
      if (nextPair < pairs.count && pairs.probeRows[nextPair] == nextRow) {
        if (type == JoinType.SINGLE && lastMatchedRow == nextRow) {
          throw Join.secondRow();
        }
        lastMatchedRow = nextRow;
        target.add(nextRow, pairs.buildRows[nextPair++]);
      } else if (nextRow < settledRows) {
        if (lastMatchedRow != nextRow) {
          target.add(nextRow, table.rows().rowCount());
        }
        nextRow++;
      } else {
        break;
      }
    }
    return target;
  }
}
