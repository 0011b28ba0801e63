package osprey.executor.expression;

import java.util.Arrays;
import osprey.executor.pipeline.RowNumbers;
import osprey.spi.vector.LongVector;

/// A reused boolean result that grows with the batches.
final class Booleans {
  long[] values = new long[0];
  boolean[] nulls = new boolean[0];

  /// Makes room for the rows and sets each to `value`.
  void fill(int rowCount, boolean value) {
    if (values.length < rowCount) {
      values = new long[RowNumbers.capacityFor(rowCount)];
      nulls = new boolean[values.length];
    }
    Arrays.fill(values, 0, rowCount, value ? 1 : 0);
    Arrays.fill(nulls, 0, rowCount, false);
  }

  LongVector vector(boolean hasNulls) {
    return new LongVector(values, hasNulls ? nulls : null);
  }
}
