package osprey.spi.vector;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import osprey.spi.memory.Heap;
import osprey.spi.value.Interval;
import osprey.spi.value.Values;

public final class ObjectBuilder extends VectorBuilder {
  /// A guess at the size of a boxed value.
  static final int BYTES_PER_OBJECT = 64;

  private static final int ROWS_BETWEEN_CHECKS = 8;

  private @Nullable Object[] values = new Object[0];

  /// The first rows, which were weighed while the heap was nearly full, and what they take.
  private int weighedRows;

  private long weighedBytes;

  @Override
  public void truncate(int newSize) {
    super.truncate(newSize);
    weighedRows = 0;
    weighedBytes = 0;
  }

  @Override
  public ObjectVector build() {
    return new ObjectVector(values, nulls());
  }

  @Override
  public long retainedBytes() {
    return (long) values.length * BYTES_PER_OBJECT;
  }

  @Override
  void appendBoxed(Object value) {
    reserve(1);
    values[size++] = value;
    // Whoever collects more rows than a batch has reserved their memory.
    if (size % ROWS_BETWEEN_CHECKS == 0
        && size <= Batch.MAX_ROWS
        && !(value instanceof Interval)
        && Heap.isSuspect()) {
      giveWayIfLarge();
    }
  }

  private void giveWayIfLarge() {
    for (; weighedRows < size && weighedBytes < Heap.LARGE_BYTES; weighedRows++) {
      weighedBytes += Values.estimateBytes(values[weighedRows]);
    }
    if (weighedBytes >= Heap.LARGE_BYTES) {
      Heap.requireRoom(0);
    }
  }

  @Override
  void copyValues(FlatVector source, int rowCount) {
    System.arraycopy(((ObjectVector) source).values(), 0, values, size, rowCount);
  }

  @Override
  void resize(int newCapacity) {
    values = Arrays.copyOf(values, newCapacity);
  }
}
