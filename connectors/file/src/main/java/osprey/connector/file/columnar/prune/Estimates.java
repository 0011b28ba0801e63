package osprey.connector.file.columnar.prune;

import java.util.List;
import java.util.OptionalLong;
import osprey.spi.connector.Statistics.ColumnStatistics;
import osprey.spi.value.Values;

/// The planner's view of a column, from the summaries of a file's row groups.
public final class Estimates {
  private Estimates() {}

  /// @param firstDistinct the count of distinct values in the first group
  public static ColumnStatistics of(List<ColumnSummary> groups, OptionalLong firstDistinct) {
    Object min = null;
    Object max = null;
    boolean bounded = true;
    boolean ascending = true;
    long rows = 0;
    long nulls = 0;
    boolean nullsKnown = true;
    for (ColumnSummary group : groups) {
      rows += group.rowCount();
      nulls += Math.max(group.nullCount(), 0);
      nullsKnown &= group.nullCount() != ColumnSummary.UNKNOWN;
      if (!group.isAllNull()) {
        bounded &= group.min() != null;
        ascending &= bounded && (max == null || Values.compare(max, group.min()) <= 0);
        min = min == null || Values.compare(group.min(), min) < 0 ? group.min() : min;
        max = max == null || Values.compare(group.max(), max) > 0 ? group.max() : max;
      }
    }
    if (!bounded) {
      min = null;
      max = null;
    }
    double distinct = Double.POSITIVE_INFINITY;
    if (firstDistinct.isPresent()) {
      ColumnSummary first = groups.getFirst();
      long firstValues = first.rowCount() - Math.max(first.nullCount(), 0);
      distinct =
          ascending && Values.compare(first.min(), first.max()) < 0
              ? (double) firstDistinct.getAsLong() * (rows - nulls) / Math.max(firstValues, 1)
              : extrapolate(firstDistinct.getAsLong(), firstValues, rows - nulls);
    }
    if (min instanceof Long least && max instanceof Long greatest) {
      distinct = Math.min(distinct, (double) greatest - least + 1);
    }
    return new ColumnStatistics(
        Double.isFinite(distinct)
            ? OptionalLong.of(Math.min(Math.round(distinct), rows - nulls))
            : OptionalLong.empty(),
        nullsKnown ? OptionalLong.of(nulls) : OptionalLong.empty(),
        min,
        max);
  }

  /// Finds, by bisection, the size of a set from which `sample` random draws give `seen` distinct
  /// values, and returns how many `total` draws would give.
  private static double extrapolate(long seen, long sample, long total) {
    if (seen == 0 || sample >= total) {
      return seen;
    }
    double low = seen;
    double high = 100.0 * total;
    while (high > low * 1.001) {
      double middle = Math.sqrt(low * high);
      if (expectedDistinct(middle, sample) < seen) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return expectedDistinct(low, total);
  }

  private static double expectedDistinct(double setSize, long draws) {
    return -setSize * Math.expm1(-draws / setSize);
  }
}
