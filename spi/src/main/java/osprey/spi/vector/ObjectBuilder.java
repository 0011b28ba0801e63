package osprey.spi.vector;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

public final class ObjectBuilder extends VectorBuilder {
  /// A guess at the size of a boxed value.
  static final int BYTES_PER_OBJECT = 64;

  private @Nullable Object[] values = new Object[0];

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
