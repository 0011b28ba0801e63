package osprey.spi.vector;

import org.jspecify.annotations.Nullable;

public record ObjectVector(@Nullable Object[] values, boolean @Nullable [] nulls)
    implements FlatVector {
  @Override
  public @Nullable Object get(int row) {
    return isNull(row) ? null : values[row];
  }
}
