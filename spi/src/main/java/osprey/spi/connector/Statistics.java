package osprey.spi.connector;

import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/// Estimates of a table.
///
/// @param columns by position in the table; any may be missing
public record Statistics(OptionalLong rowCount, Map<Integer, ColumnStatistics> columns) {
  public static final Statistics UNKNOWN = new Statistics(OptionalLong.empty(), Map.of());

  /// The bounds are boxed values of the column's type.
  public record ColumnStatistics(
      OptionalLong distinctCount,
      OptionalLong nullCount,
      @Nullable Object min,
      @Nullable Object max) {}

  public static Statistics ofRows(long rowCount) {
    return new Statistics(OptionalLong.of(rowCount), Map.of());
  }
}
