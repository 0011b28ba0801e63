package osprey.connector.file.columnar;

import osprey.spi.connector.BatchReader;

/// What a `ColumnarFormat` opens when no bad row is tolerated. It may skip batches, but the rows of
/// one batch are neighbours in the file.
public interface PositionedReader extends BatchReader {
  /// How many rows of the file come before the present batch.
  long rowsBeforeBatch();
}
