package osprey.connector.file.columnar;

import osprey.spi.connector.Fragment;
import osprey.spi.vector.Batch;

/// A fragment: all the rows of a row group, or some of them.
record Slice(int group, int firstRow, int rowCount) implements Fragment {
  int batchCount() {
    return Math.ceilDiv(rowCount, Batch.MAX_ROWS);
  }

  /// The place in the row group of a batch's first row.
  int firstRowOf(int batch) {
    return firstRow + batch * Batch.MAX_ROWS;
  }

  int rowCountOf(int batch) {
    return Math.min(Batch.MAX_ROWS, rowCount - batch * Batch.MAX_ROWS);
  }
}
