package osprey.connector.file.columnar.prune;

import org.jspecify.annotations.Nullable;
import osprey.spi.value.Values;

/// What statistics say of one column in some rows.
///
/// @param nullCount or `UNKNOWN`
/// @param min boxed, and at most the least value; null if unknown
/// @param max boxed, and at least the greatest value but NaN; null if unknown
/// @param mayHoldNaN writers leave NaN out of the bounds, while SQL sorts it above every number
public record ColumnSummary(
    long rowCount, long nullCount, @Nullable Object min, @Nullable Object max, boolean mayHoldNaN) {
  public static final long UNKNOWN = -1;

  public static ColumnSummary unknown(long rowCount) {
    return new ColumnSummary(rowCount, UNKNOWN, null, null, false);
  }

  /// Drops whatever is not believable: bounds that are NaN or the wrong way round, and counts that
  /// the rows cannot hold.
  public static ColumnSummary checked(
      long rowCount,
      long nullCount,
      @Nullable Object min,
      @Nullable Object max,
      boolean mayHoldNaN) {
    long nulls = nullCount < 0 || nullCount > rowCount ? UNKNOWN : nullCount;
    boolean bounded =
        min != null
            && max != null
            && Values.compare(min, max) <= 0
            && !(max instanceof Double real && real.isNaN());
    return bounded
        ? new ColumnSummary(rowCount, nulls, min, max, mayHoldNaN)
        : new ColumnSummary(rowCount, nulls, null, null, mayHoldNaN);
  }

  public ColumnSummary withoutBounds() {
    return new ColumnSummary(rowCount, nullCount, null, null, false);
  }

  public boolean isAllNull() {
    return nullCount == rowCount;
  }
}
