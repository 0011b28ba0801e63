package osprey.spi.vector;

import java.util.Arrays;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.value.Bytes;

public final class BytesBuilder extends VectorBuilder {
  private static final int MAX_BYTES = Integer.MAX_VALUE - 16;

  private byte[] data = new byte[0];
  private int used;
  private int[] starts = new int[0];
  private int[] ends = new int[0];

  public void appendBytes(byte[] source, int start, int end) {
    reserve(1);
    store(size, source, start, end);
    size++;
  }

  public void appendBytes(Bytes value) {
    appendBytes(value.data(), value.start(), value.end());
  }

  @Override
  public void truncate(int newSize) {
    super.truncate(newSize);
    if (newSize == 0) {
      used = 0;
    }
  }

  @Override
  public BytesVector build() {
    return new BytesVector(data, starts, ends, nulls());
  }

  @Override
  public long retainedBytes() {
    return data.length + 2L * starts.length * Integer.BYTES;
  }

  @Override
  void appendBoxed(Object value) {
    appendBytes((Bytes) value);
  }

  @Override
  void copyValues(FlatVector source, int rowCount) {
    BytesVector vector = (BytesVector) source;
    for (int row = 0; row < rowCount; row++) {
      if (!vector.isNull(row)) {
        store(size + row, vector.data(), vector.starts()[row], vector.ends()[row]);
      }
    }
  }

  @Override
  void resize(int newCapacity) {
    starts = Arrays.copyOf(starts, newCapacity);
    ends = Arrays.copyOf(ends, newCapacity);
  }

  private void store(int row, byte[] source, int start, int end) {
    int length = end - start;
    if (length > data.length - used) {
      grow((long) used + length);
    }
    System.arraycopy(source, start, data, used, length);
    starts[row] = used;
    used += length;
    ends[row] = used;
  }

  private void grow(long needed) {
    if (needed > MAX_BYTES) {
      throw new OspreyException(
          SqlState.PROGRAM_LIMIT_EXCEEDED, "a column held in memory exceeds 2 GB");
    }
    data = Arrays.copyOf(data, Math.clamp(2L * data.length, (int) needed, MAX_BYTES));
  }
}
