package osprey.spi.vector;

import org.jspecify.annotations.Nullable;

public record DoubleVector(double[] values, boolean @Nullable [] nulls) implements FlatVector {
  @Override
  public @Nullable Double get(int row) {
    return isNull(row) ? null : values[row];
  }
}
