package osprey.executor.expression;

import osprey.executor.pipeline.RowNumbers;
import osprey.spi.vector.Selection;

/// The rows of a batch that a conditional expression has not yet decided.
final class OpenRows {
  int[] rows = new int[0];
  int count;

  /// Positions in `rows`, which the expression fills with those that its latest part decided.
  int[] positions = new int[0];

  void start(int rowCount) {
    if (rows.length < rowCount) {
      rows = new int[RowNumbers.capacityFor(rowCount)];
      positions = new int[rows.length];
    }
    System.arraycopy(Selection.all(rowCount).rows(), 0, rows, 0, rowCount);
    count = rowCount;
  }

  /// Takes out the rows at the first `decided` of `positions`.
  void close(int decided) {
    if (decided > 0) {
      count = RowNumbers.remove(rows, count, positions, decided);
    }
  }
}
