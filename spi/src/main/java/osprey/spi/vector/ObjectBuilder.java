package osprey.spi.vector;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import osprey.spi.memory.Heap;
import osprey.spi.value.Values;

public final class ObjectBuilder extends VectorBuilder {
  /// A guess at the size of a boxed value.
  static final int BYTES_PER_OBJECT = 64;

  private @Nullable Object[] values = new Object[0];
  private int strainsSeen;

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
    if (Heap.strains() != strainsSeen) {
      strainsSeen = Heap.strains();
      giveWayIfLarge();
    }
  }

  private void giveWayIfLarge() {
    long bytes = 0;
    for (int row = 0; row < size && size <= Batch.MAX_ROWS && bytes < Heap.LARGE_BYTES; row++) {
      bytes += Values.estimateBytes(values[row]);
    }
    if (bytes >= Heap.LARGE_BYTES) {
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
