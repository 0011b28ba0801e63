package osprey.connector.file.remote;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import osprey.spi.vector.Batch;
import osprey.spi.vector.BytesBuilder;
import osprey.spi.vector.BytesVector;

/// A batch of rows as a remote source sends them: each value is some bytes, or NULL.
public final class Cells {
  /// Ends a batch of large values early.
  private static final int MAX_BYTES = 4 << 20;

  private final BytesBuilder[] columns;
  private int rowCount;
  private long byteCount;

  Cells(int width) {
    columns = new BytesBuilder[width];
    Arrays.setAll(columns, _ -> new BytesBuilder());
  }

  /// @param index a place in `RemoteScan.columns()`
  public void add(int index, byte[] data, int start, int end) {
    columns[index].appendBytes(data, start, end);
    byteCount += end - start;
  }

  public void add(int index, byte @Nullable [] value) {
    if (value == null) {
      columns[index].appendNull();
    } else {
      add(index, value, 0, value.length);
    }
  }

  /// Called once each column has its value.
  public void endRow() {
    rowCount++;
  }

  public boolean hasRoom() {
    return rowCount < Batch.MAX_ROWS && byteCount < MAX_BYTES;
  }

  int rowCount() {
    return rowCount;
  }

  BytesVector column(int index) {
    return columns[index].build();
  }

  void clear() {
    for (BytesBuilder column : columns) {
      column.clear();
    }
    rowCount = 0;
    byteCount = 0;
  }
}
