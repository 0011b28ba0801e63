package osprey.spi.vector;

import java.util.Arrays;

public final class LongBuilder extends VectorBuilder {
  private long[] values = new long[0];

  public void appendLong(long value) {
    reserve(1);
    values[size++] = value;
  }

  @Override
  public LongVector build() {
    return new LongVector(values, nulls());
  }

  @Override
  public long retainedBytes() {
    return (long) values.length * Long.BYTES;
  }

  @Override
  void appendBoxed(Object value) {
    appendLong((Long) value);
  }

  @Override
  void copyValues(FlatVector source, int rowCount) {
    System.arraycopy(((LongVector) source).values(), 0, values, size, rowCount);
  }

  @Override
  void resize(int newCapacity) {
    values = Arrays.copyOf(values, newCapacity);
  }
}
