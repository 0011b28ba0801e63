package osprey.executor.expression;

import osprey.spi.vector.Batch;

/// A test of rows, for one thread.
public interface Selector {
  /// Writes the rows that pass in ascending order, and returns how many they are.
  ///
  /// @param rows has room for every row of the batch
  int select(Batch batch, int[] rows);
}
