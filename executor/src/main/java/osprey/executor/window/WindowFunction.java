package osprey.executor.window;

import osprey.spi.vector.Vector;

/// One call over some partitions.
interface WindowFunction {
  /// Its values for consecutive rows, borrowed until the next call. Calls go through the rows in
  /// order.
  Vector evaluate(int from, int count);

  default long retainedBytes() {
    return 0;
  }
}
