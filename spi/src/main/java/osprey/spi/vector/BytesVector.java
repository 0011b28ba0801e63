package osprey.spi.vector;

import org.jspecify.annotations.Nullable;
import osprey.spi.value.Bytes;

/// Runs of one array, in any order and with any gaps, so that a page or a line needs no copy.
public record BytesVector(byte[] data, int[] starts, int[] ends, boolean @Nullable [] nulls)
    implements FlatVector {
  /// The bytes of a row that is not NULL, borrowed like the vector.
  public Bytes view(int row) {
    return new Bytes(data, starts[row], ends[row]);
  }

  /// The total length of the values in the first `rowCount` rows.
  public long byteCount(int rowCount) {
    long total = 0;
    for (int row = 0; row < rowCount; row++) {
      total += isNull(row) ? 0 : ends[row] - starts[row];
    }
    return total;
  }

  @Override
  public @Nullable Bytes get(int row) {
    return isNull(row) ? null : Bytes.of(view(row).toArray());
  }
}
