package osprey.executor.key;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A way to share the bits of one word among key columns. A column's field holds 0 for NULL, and
/// otherwise one more than its value's distance from the column's base. A lone column needs no
/// sharing: its word is its value.
record Packing(long[] bases, int[] widths) {
  /// The word of a NULL that is the only column.
  static final long NULL_WORD = Long.MIN_VALUE;

  /// Keeps every field clear of the ends of `long`, and so of `NULL_WORD`.
  private static final long MAX_MAGNITUDE = 1L << 60;

  /// Holds nothing but NULLs.
  static Packing empty(int columnCount) {
    return new Packing(new long[columnCount], new int[columnCount]);
  }

  /// Holds these ranges, with the spare bits as room on both sides of each. Null if they do not
  /// fit.
  static @Nullable Packing of(List<WordRange> ranges) {
    int count = ranges.size();
    int[] widths = new int[count];
    for (int column = 0; column < count; column++) {
      WordRange range = ranges.get(column);
      if (range.min() <= range.max()
          && (range.min() < -MAX_MAGNITUDE || range.max() > MAX_MAGNITUDE)) {
        return null;
      }
      widths[column] =
          range.min() > range.max() ? 1 : Long.SIZE - Long.numberOfLeadingZeros(range.width());
    }
    int spare = Long.SIZE - Arrays.stream(widths).sum();
    if (spare < 0) {
      return null;
    }
    long[] bases = new long[count];
    for (int column = 0; column < count; column++) {
      WordRange range = ranges.get(column);
      widths[column] += spare / count;
      long room = (1L << widths[column]) - 1 - range.width();
      bases[column] = range.min() > range.max() ? 0 : range.min() - room / 2;
    }
    return new Packing(bases, widths);
  }
}
