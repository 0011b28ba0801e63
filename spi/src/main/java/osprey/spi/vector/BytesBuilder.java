package osprey.spi.vector;

import java.util.Arrays;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.memory.Heap;
import osprey.spi.value.Bytes;

public final class BytesBuilder extends VectorBuilder {
  private static final int MAX_BYTES = Integer.MAX_VALUE - 16;

  private byte[] data = new byte[0];
  private int used;
  private int[] starts = new int[0];
  private int[] ends = new int[0];

  public void appendBytes(byte[] source, int start, int end) {
    reserve(1);
    reserveBytes(end - start);
    starts[size] = used;
    copyRun(source, start, end);
    ends[size++] = used;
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
    reserveBytes(vector.byteCount(rowCount));
    int[] sourceStarts = vector.starts();
    int[] sourceEnds = vector.ends();
    boolean[] sourceNulls = vector.nulls();
    // Values that lie end to end are copied as one run.
    int runStart = 0;
    int runEnd = 0;
    for (int row = 0; row < rowCount; row++) {
      if (sourceNulls == null || !sourceNulls[row]) {
        if (sourceStarts[row] != runEnd) {
          copyRun(vector.data(), runStart, runEnd);
          runStart = sourceStarts[row];
        }
        runEnd = sourceEnds[row];
        starts[size + row] = used + sourceStarts[row] - runStart;
        ends[size + row] = used + runEnd - runStart;
      }
    }
    copyRun(vector.data(), runStart, runEnd);
  }

  @Override
  void resize(int newCapacity) {
    starts = Arrays.copyOf(starts, newCapacity);
    ends = Arrays.copyOf(ends, newCapacity);
  }

  private void copyRun(byte[] source, int start, int end) {
    System.arraycopy(source, start, data, used, end - start);
    used += end - start;
  }

  /// Makes room for values of this total length beyond the present ones.
  public void reserveBytes(long more) {
    long needed = used + more;
    if (needed > MAX_BYTES) {
      throw new OspreyException(
          SqlState.PROGRAM_LIMIT_EXCEEDED, "a column held in memory exceeds 2 GB");
    }
    if (needed > data.length) {
      // Whoever collects more rows than a batch has reserved their memory.
      int length =
          starts.length < 2 * Batch.MAX_ROWS
              ? Heap.grow(data.length, needed, MAX_BYTES)
              : Math.clamp(2L * data.length, (int) needed, MAX_BYTES);
      data = Arrays.copyOf(data, length);
    }
  }
}
