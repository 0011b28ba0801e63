package osprey.spi.vector;

import java.util.Arrays;

public final class DoubleBuilder extends VectorBuilder {
  private double[] values = new double[0];

  public void appendDouble(double value) {
    reserve(1);
    values[size++] = value;
  }

  @Override
  public DoubleVector build() {
    return new DoubleVector(values, nulls());
  }

  @Override
  public long retainedBytes() {
    return (long) values.length * Double.BYTES;
  }

  @Override
  void appendBoxed(Object value) {
    appendDouble((Double) value);
  }

  @Override
  void copyValues(FlatVector source, int rowCount) {
    System.arraycopy(((DoubleVector) source).values(), 0, values, size, rowCount);
  }

  @Override
  void resize(int newCapacity) {
    values = Arrays.copyOf(values, newCapacity);
  }
}
