package osprey.spi.vector;

import java.math.BigDecimal;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import osprey.spi.value.Numeric;

/// Keeps values as `long`s until one needs more bits or another scale, and boxes them from then on.
public final class NumericBuilder extends VectorBuilder {
  private static final int NO_SCALE = -1;

  private long[] unscaled = new long[0];
  private int scale = NO_SCALE;
  private @Nullable Object @Nullable [] boxed;

  /// The scale is not negative.
  public void appendDecimal(long unscaledValue, int valueScale) {
    reserve(1);
    if (adopts(valueScale)) {
      unscaled[size++] = unscaledValue;
    } else {
      boxed()[size] = Numeric.of(unscaledValue, valueScale);
      size++;
    }
  }

  @Override
  public void truncate(int newSize) {
    super.truncate(newSize);
    if (newSize == 0) {
      scale = NO_SCALE;
      boxed = null;
    }
  }

  @Override
  public FlatVector build() {
    return boxed != null
        ? new ObjectVector(boxed, nulls())
        : new DecimalVector(unscaled, Math.max(scale, 0), nulls());
  }

  @Override
  public long retainedBytes() {
    return (long) unscaled.length * (boxed == null ? Long.BYTES : ObjectBuilder.BYTES_PER_OBJECT);
  }

  @Override
  void appendBoxed(Object value) {
    reserve(1);
    store(size, value);
    size++;
  }

  @Override
  void copyValues(FlatVector source, int rowCount) {
    // A vector of NULLs alone has a scale that means nothing.
    if (source instanceof DecimalVector vector
        && hasValue(vector, rowCount)
        && adopts(vector.scale())) {
      System.arraycopy(vector.unscaled(), 0, unscaled, size, rowCount);
      return;
    }
    for (int row = 0; row < rowCount; row++) {
      Object value = source.get(row);
      if (value != null) {
        store(size + row, value);
      }
    }
  }

  @Override
  void resize(int newCapacity) {
    unscaled = Arrays.copyOf(unscaled, newCapacity);
    if (boxed != null) {
      boxed = Arrays.copyOf(boxed, newCapacity);
    }
  }

  private static boolean hasValue(FlatVector vector, int rowCount) {
    int row = 0;
    while (row < rowCount && vector.isNull(row)) {
      row++;
    }
    return row < rowCount;
  }

  private void store(int row, Object value) {
    if (boxed == null
        && value instanceof Numeric.Finite(BigDecimal decimal)
        && decimal.unscaledValue().bitLength() < Long.SIZE
        && adopts(decimal.scale())) {
      unscaled[row] = decimal.unscaledValue().longValue();
    } else {
      boxedUpTo(row)[row] = value;
    }
  }

  private boolean adopts(int valueScale) {
    if (scale == NO_SCALE) {
      scale = valueScale;
    }
    return scale == valueScale && boxed == null;
  }

  private @Nullable Object[] boxed() {
    return boxedUpTo(size);
  }

  private @Nullable Object[] boxedUpTo(int rowCount) {
    if (boxed == null) {
      boxed = new Object[unscaled.length];
      for (int row = 0; row < rowCount; row++) {
        boxed[row] = Numeric.of(unscaled[row], Math.max(scale, 0));
      }
    }
    return boxed;
  }
}
