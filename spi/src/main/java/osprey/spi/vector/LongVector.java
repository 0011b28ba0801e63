package osprey.spi.vector;

import org.jspecify.annotations.Nullable;

public record LongVector(long[] values, boolean @Nullable [] nulls) implements FlatVector {
  @Override
  public @Nullable Long get(int row) {
    return isNull(row) ? null : values[row];
  }
}
