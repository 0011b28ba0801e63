package osprey.executor.window;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import osprey.executor.pipeline.BatchGatherer;
import osprey.executor.pipeline.RowStore;
import osprey.executor.plan.PlanNode.Window;
import osprey.spi.vector.Batch;
import osprey.spi.vector.FlatVector;
import osprey.spi.vector.Gatherer;

/// Consecutive whole partitions of a window's sorted input. Rows are numbered from 0 in sorted
/// order.
final class Partitions {
  /// Runs of consecutive rows: each row's run, and each run's first row, followed by the row count.
  record Runs(int[] ofRow, int[] starts) {
    static Runs of(char[] tiedKeys, int keyCount, int from, int to) {
      int[] ofRow = new int[to - from];
      int[] starts = new int[to - from + 1];
      int run = -1;
      for (int row = 0; row < ofRow.length; row++) {
        if (row == 0 || tiedKeys[from + row] < keyCount) {
          starts[++run] = row;
        }
        ofRow[row] = run;
      }
      starts[run + 1] = ofRow.length;
      return new Runs(ofRow, starts);
    }

    int start(int row) {
      return starts[ofRow[row]];
    }

    int end(int row) {
      return starts[ofRow[row] + 1];
    }
  }

  private final RowStore store;
  private final int[] storeRows;
  private final Runs partitions;
  private final Runs peers;
  private final Map<Integer, FlatVector> columns = new HashMap<>();

  Partitions(Window node, RowStore store, int[] order, char[] tiedKeys, int from, int to) {
    this.store = store;
    storeRows = Arrays.copyOfRange(order, from, to);
    partitions = Runs.of(tiedKeys, node.partition().size(), from, to);
    peers = Runs.of(tiedKeys, node.partition().size() + node.order().size(), from, to);
  }

  int size() {
    return storeRows.length;
  }

  Runs partitions() {
    return partitions;
  }

  /// The rows of a partition that tie in the window's order.
  Runs peers() {
    return peers;
  }

  /// A whole column, in sorted order.
  FlatVector column(int index) {
    return columns.computeIfAbsent(
        index, _ -> new Gatherer().takeFlat(store.column(index), storeRows, size()));
  }

  /// Consecutive rows with all the input's columns.
  Batch rows(int from, int count, BatchGatherer gatherer) {
    return gatherer.take(store.columns(), Arrays.copyOfRange(storeRows, from, from + count), count);
  }
}
