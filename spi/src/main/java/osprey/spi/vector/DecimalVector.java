package osprey.spi.vector;

import org.jspecify.annotations.Nullable;
import osprey.spi.value.Numeric;

/// `numeric` values that share a scale, which is not negative, and fit 64 bits.
public record DecimalVector(long[] unscaled, int scale, boolean @Nullable [] nulls)
    implements FlatVector {
  @Override
  public @Nullable Numeric get(int row) {
    return isNull(row) ? null : Numeric.of(unscaled[row], scale);
  }
}
