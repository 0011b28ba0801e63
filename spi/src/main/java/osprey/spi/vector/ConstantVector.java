package osprey.spi.vector;

import org.jspecify.annotations.Nullable;
import osprey.spi.type.Type;

/// The first row of `value`, in every row.
public record ConstantVector(FlatVector value) implements Vector {
  public static ConstantVector of(Type type, @Nullable Object value) {
    VectorBuilder builder = VectorBuilder.of(type);
    builder.append(value);
    return new ConstantVector(builder.build());
  }

  @Override
  public boolean isNull(int row) {
    return value.isNull(0);
  }

  @Override
  public @Nullable Object get(int row) {
    return value.get(0);
  }
}
