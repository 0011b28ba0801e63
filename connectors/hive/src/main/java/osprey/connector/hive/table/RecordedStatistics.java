package osprey.connector.hive.table;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.metastore.api.ColumnStatisticsData;
import org.apache.hadoop.hive.metastore.api.ColumnStatisticsObj;
import org.apache.hadoop.hive.metastore.api.Date;
import org.apache.hadoop.hive.metastore.api.DateColumnStatsData;
import org.apache.hadoop.hive.metastore.api.Decimal;
import org.apache.hadoop.hive.metastore.api.DecimalColumnStatsData;
import org.apache.hadoop.hive.metastore.api.DoubleColumnStatsData;
import org.apache.hadoop.hive.metastore.api.LongColumnStatsData;
import org.apache.hadoop.hive.metastore.api.StringColumnStatsData;
import org.jspecify.annotations.Nullable;
import osprey.connector.hive.declared.ColumnMapping;
import osprey.connector.hive.metastore.Metastore;
import osprey.spi.connector.Statistics.ColumnStatistics;
import osprey.spi.value.Numeric;

/// The column statistics that Hive's ANALYZE has left in the metastore.
final class RecordedStatistics {
  private RecordedStatistics() {}

  /// By the SQL table's positions; of the named partitions, or with none, of the table.
  static Map<Integer, ColumnStatistics> of(
      Metastore metastore, ColumnMapping mapping, List<String> partitionNames) {
    Map<String, Integer> positions =
        IntStream.range(0, mapping.columns().size())
            .filter(column -> mapping.key(column) < 0 && mapping.isUnconverted(column))
            .boxed()
            .collect(
                Collectors.toMap(
                    column -> mapping.source(column).name(),
                    column -> column,
                    (first, _) -> first));
    Map<Integer, ColumnStatistics> columns = new HashMap<>();
    for (ColumnStatisticsObj recorded :
        metastore.columnStatistics(
            mapping.table(), List.copyOf(positions.keySet()), partitionNames)) {
      Integer column = positions.get(recorded.getColName());
      // Statistics may outlive a change of the column's type.
      if (column != null && mapping.source(column).type().equals(recorded.getColType())) {
        convert(requireNonNull(recorded.getStatsData()))
            .ifPresent(statistics -> columns.put(column, statistics));
      }
    }
    return columns;
  }

  private static Optional<ColumnStatistics> convert(ColumnStatisticsData data) {
    return Optional.ofNullable(
        switch (data.getFieldValue()) {
          case LongColumnStatsData longs ->
              statistics(
                  longs.getNumDVs(),
                  longs.getNumNulls(),
                  longs.isSetLowValue() ? longs.getLowValue() : null,
                  longs.isSetHighValue() ? longs.getHighValue() : null);
          case DoubleColumnStatsData doubles ->
              statistics(
                  doubles.getNumDVs(),
                  doubles.getNumNulls(),
                  doubles.isSetLowValue() ? doubles.getLowValue() : null,
                  doubles.isSetHighValue() ? doubles.getHighValue() : null);
          case DecimalColumnStatsData decimals ->
              statistics(
                  decimals.getNumDVs(),
                  decimals.getNumNulls(),
                  box(decimals.getLowValue()),
                  box(decimals.getHighValue()));
          case DateColumnStatsData dates ->
              statistics(
                  dates.getNumDVs(),
                  dates.getNumNulls(),
                  box(dates.getLowValue()),
                  box(dates.getHighValue()));
          case StringColumnStatsData strings ->
              statistics(strings.getNumDVs(), strings.getNumNulls(), null, null);
          case null, default -> null;
        });
  }

  private static ColumnStatistics statistics(
      long distinct, long nulls, @Nullable Object min, @Nullable Object max) {
    return new ColumnStatistics(
        distinct > 0 ? OptionalLong.of(distinct) : OptionalLong.empty(),
        nulls >= 0 ? OptionalLong.of(nulls) : OptionalLong.empty(),
        min,
        max);
  }

  private static @Nullable Numeric box(@Nullable Decimal decimal) {
    return decimal == null || decimal.getUnscaled().length == 0
        ? null
        : Numeric.of(new BigDecimal(new BigInteger(decimal.getUnscaled()), decimal.getScale()));
  }

  private static @Nullable Long box(@Nullable Date date) {
    return date == null ? null : date.getDaysSinceEpoch();
  }
}
