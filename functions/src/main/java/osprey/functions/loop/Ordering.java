package osprey.functions.loop;

import java.util.Comparator;
import org.jspecify.annotations.Nullable;
import osprey.functions.text.Utf8;
import osprey.spi.type.Kind;
import osprey.spi.type.Type;
import osprey.spi.value.Bytes;
import osprey.spi.value.Values;
import osprey.spi.vector.DoubleVector;
import osprey.spi.vector.FlatVector;
import osprey.spi.vector.LongVector;

/// The order of a type's values, with NULL last.
public enum Ordering implements Comparator<@Nullable Object> {
  PLAIN,
  /// That of `character`, whose trailing spaces do not count.
  IGNORING_PADDING;

  public static Ordering of(Type type) {
    return type.kind() == Kind.BPCHAR ? IGNORING_PADDING : PLAIN;
  }

  @Override
  public int compare(@Nullable Object left, @Nullable Object right) {
    return Values.compare(key(left), key(right));
  }

  /// Compares two rows that are not NULL, without boxing where their vectors allow it.
  public int compare(FlatVector left, int leftRow, FlatVector right, int rightRow) {
    if (left instanceof LongVector x && right instanceof LongVector y) {
      return Long.compare(x.values()[leftRow], y.values()[rightRow]);
    }
    if (left instanceof DoubleVector x && right instanceof DoubleVector y) {
      return Values.compareDoubles(x.values()[leftRow], y.values()[rightRow]);
    }
    return compare(left.get(leftRow), right.get(rightRow));
  }

  /// A value whose `equals` and `hashCode` agree with this order.
  public @Nullable Object key(@Nullable Object value) {
    if (value instanceof Double number && number == 0) {
      return 0.0;
    }
    return this == IGNORING_PADDING && value instanceof Bytes text
        ? Utf8.stripTrailingSpaces(text)
        : value;
  }
}
