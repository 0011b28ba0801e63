package osprey.spi.value;

import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// SQL's order over boxed values of one type. Every boxed value is serialisable, and its
/// `compareTo`, `equals` and `hashCode` are SQL's, but for the two zeros of `Double`.
public final class Values {
  private static final long OBJECT_BYTES = 32;

  private Values() {}

  /// A value of another module that can be large.
  public interface Sized {
    long estimateBytes();
  }

  /// NULL equals NULL and sorts last.
  @SuppressWarnings("unchecked") // Both values are of one SQL type, so of one class.
  public static int compare(@Nullable Object left, @Nullable Object right) {
    if (left == null || right == null) {
      return Boolean.compare(left == null, right == null);
    }
    if (left instanceof Double x && right instanceof Double y) {
      return compareDoubles(x, y);
    }
    return ((Comparable<Object>) left).compareTo(right);
  }

  static int compare(List<@Nullable Object> left, List<@Nullable Object> right) {
    for (int i = 0; i < Math.min(left.size(), right.size()); i++) {
      int order = compare(left.get(i), right.get(i));
      if (order != 0) {
        return order;
      }
    }
    return Integer.compare(left.size(), right.size());
  }

  /// The zeros are equal; NaN equals itself and is above every number.
  public static int compareDoubles(double left, double right) {
    return left == right ? 0 : Double.compare(left, right);
  }

  /// Roughly the heap that a value takes, with a reference to it.
  public static long estimateBytes(@Nullable Object value) {
    return switch (value) {
      case null -> Long.BYTES;
      case Long _, Double _ -> OBJECT_BYTES;
      case Bytes bytes -> 2 * OBJECT_BYTES + bytes.length();
      case ArrayValue array -> estimateBytes(array.elements());
      case RowValue row -> estimateBytes(row.fields());
      case Sized sized -> sized.estimateBytes();
      case Collection<?> members ->
          3 * OBJECT_BYTES + members.stream().mapToLong(Values::estimateBytes).sum();
      default -> 3 * OBJECT_BYTES;
    };
  }

  static int hash(List<@Nullable Object> values) {
    int hash = 1;
    for (Object value : values) {
      hash =
          31 * hash
              + (value instanceof Double x ? Double.hashCode(x + 0.0) : Objects.hashCode(value));
    }
    return hash;
  }
}
