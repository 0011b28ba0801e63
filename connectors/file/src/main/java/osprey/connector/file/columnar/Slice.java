package osprey.connector.file.columnar;

import osprey.spi.connector.Fragment;

/// A fragment: all the rows of a row group, or some of them.
record Slice(int group, int firstRow, int rowCount, int batchRows) implements Fragment {
  int batchCount() {
    return Math.ceilDiv(rowCount, batchRows);
  }

  /// The place in the row group of a batch's first row.
  int firstRowOf(int batch) {
    return firstRow + batch * batchRows;
  }

  int rowCountOf(int batch) {
    return Math.min(batchRows, rowCount - batch * batchRows);
  }
}
