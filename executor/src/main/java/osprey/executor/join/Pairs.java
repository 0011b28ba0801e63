package osprey.executor.join;

import osprey.executor.pipeline.RowNumbers;

/// Up to a batch of pairs of a probe row and a build row.
final class Pairs {
  final int[] probeRows = RowNumbers.buffer();
  final int[] buildRows = RowNumbers.buffer();
  int count;

  void add(int probeRow, int buildRow) {
    probeRows[count] = probeRow;
    buildRows[count++] = buildRow;
  }

  /// Keeps the pairs at some ascending positions.
  void keep(int[] positions, int kept) {
    if (kept < count) {
      RowNumbers.compose(probeRows, positions, kept, probeRows);
      RowNumbers.compose(buildRows, positions, kept, buildRows);
      count = kept;
    }
  }
}
