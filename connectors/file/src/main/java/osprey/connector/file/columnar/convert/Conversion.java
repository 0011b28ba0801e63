package osprey.connector.file.columnar.convert;

import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import osprey.spi.vector.FlatVector;
import osprey.spi.vector.LongVector;

/// Turns values of one type into those of another. It belongs to one thread.
///
/// @param function defines the conversion, on a boxed value that is not NULL; it fails with a class
///   22 error rather than change a value
/// @param shortcut does the same to a whole vector, where that is easy
public record Conversion(UnaryOperator<Object> function, Shortcut shortcut) {
  static final Conversion IDENTITY = new Conversion(value -> value, (source, _) -> source);

  /// The conversion of a vector without boxing.
  public interface Shortcut {
    /// Returns null to leave the vector to the boxed function, as when a value may not fit.
    @Nullable FlatVector apply(FlatVector source, int count);
  }

  static Conversion boxed(UnaryOperator<Object> function) {
    return new Conversion(function, (_, _) -> null);
  }

  public @Nullable Object apply(@Nullable Object value) {
    return value == null ? null : function.apply(value);
  }

  /// Whether every value lies from `min` to `max`, NULLs aside.
  static boolean allWithin(
      long[] values, boolean @Nullable [] nulls, int count, long min, long max) {
    long outside = 0;
    for (int row = 0; row < count; row++) {
      outside |= (values[row] - min) | (max - values[row]);
    }
    if (outside >= 0) {
      return true;
    }
    // The quick test above also trips on NULLs' slots, and on a range wider than 63 bits.
    for (int row = 0; row < count; row++) {
      if ((values[row] < min || values[row] > max) && (nulls == null || !nulls[row])) {
        return false;
      }
    }
    return true;
  }

  static Shortcut passWithin(long min, long max) {
    return (source, count) ->
        allWithin(((LongVector) source).values(), source.nulls(), count, min, max) ? source : null;
  }
}
