package osprey.connector.file.columnar;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.OptionalLong;
import java.util.Random;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import osprey.connector.file.format.BadRows;
import osprey.connector.file.format.FileFormat;
import osprey.connector.file.format.FileScan;
import osprey.connector.file.io.DataFile;
import osprey.spi.connector.Filter;
import osprey.spi.connector.Statistics;
import osprey.spi.connector.Statistics.ColumnStatistics;
import osprey.spi.type.Column;
import osprey.spi.type.Type;
import osprey.spi.value.Bytes;
import osprey.spi.value.Values;

class PruningTest {
  private static final List<Column> COLUMNS =
      TypedFiles.columns(
          Type.INT8,
          Type.INT4,
          Type.FLOAT4,
          Type.FLOAT8,
          Type.numeric(7, 2),
          Type.numeric(30, 6),
          Type.TEXT,
          Type.DATE,
          Type.TIMESTAMP,
          Type.BOOL);

  private final TypedFiles files;

  PruningTest(@TempDir Path directory) {
    files = new TypedFiles(directory);
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet rowgroup_size=1", "orc compression_codec=none"})
  void noPassingRowIsEverSkipped(String description) throws IOException {
    FileFormat format = TypedFiles.format(description);
    List<List<@Nullable Object>> rows = SampleRows.of(COLUMNS, 21_000, 3);
    DataFile file = files.file(files.write(format, COLUMNS, rows));
    Random random = new Random(4);
    int pruned = 0;
    for (int trial = 0; trial < 60; trial++) {
      Filter filter = randomFilter(rows, random, 0);
      FileScan scan = format.scan(file, files.cache(trial % 2 == 0).request(COLUMNS, filter));
      List<List<@Nullable Object>> read = TypedFiles.rows(scan, COLUMNS.size(), BadRows.FAIL);
      assertThat(read.stream().filter(row -> passes(filter, row)).count())
          .as("%s", filter)
          .isEqualTo(rows.stream().filter(row -> passes(filter, row)).count());
      pruned += read.size() < rows.size() ? 1 : 0;
    }
    assertThat(pruned).isPositive();
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet rowgroup_size=1", "orc"})
  void aSortedColumnIsReadOnlyNearTheWantedValue(String description) throws IOException {
    FileFormat format = TypedFiles.format(description);
    List<Column> columns = TypedFiles.columns(Type.INT8);
    Path path =
        files.write(
            format,
            columns,
            LongStream.range(0, 50_000)
                .mapToObj(value -> Collections.<@Nullable Object>singletonList(value))
                .toList());
    assertThat(files.read(format, path, columns, new Filter.In(0, List.of(25_000L, -1L))))
        .contains("25000")
        .hasSizeLessThan(15_000);
    assertThat(files.read(format, path, columns, new Filter.IsNull(0))).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "orc"})
  void statisticsDoNotHideNaN(String description) throws IOException {
    FileFormat format = TypedFiles.format(description);
    List<Column> columns = TypedFiles.columns(Type.FLOAT8);
    Path path = files.write(format, columns, TypedFiles.rowsOf(Type.FLOAT8, "1", "NaN"));
    assertThat(
            files.read(format, path, columns, new Filter.Compare(0, Filter.Operator.GREATER, 5.0)))
        .contains("NaN");
  }

  @Test
  void thePlannerLearnsBoundsNullsAndDistinctValues() throws IOException {
    FileFormat format = TypedFiles.format("parquet rowgroup_size=1");
    List<Column> columns = TypedFiles.columns(Type.INT4, Type.TEXT, Type.TEXT);
    Random random = new Random(5);
    List<List<@Nullable Object>> rows =
        LongStream.range(0, 20_000)
            .mapToObj(
                id ->
                    Arrays.<@Nullable Object>asList(
                        id / 4,
                        id % 10 == 0 ? null : Bytes.of("k" + id % 7),
                        Bytes.of("v" + random.nextInt(5000))))
            .toList();
    Statistics statistics =
        format.statistics(files.file(files.write(format, columns, rows)), files.request(columns));
    assertThat(statistics.rowCount()).hasValue(20_000);
    assertThat(statistics.columns())
        .containsEntry(
            0, new ColumnStatistics(OptionalLong.of(5000), OptionalLong.of(0), 0L, 4999L))
        .containsEntry(
            1,
            new ColumnStatistics(
                OptionalLong.of(7), OptionalLong.of(2000), Bytes.of("k0"), Bytes.of("k6")));
    assertThat(requireNonNull(statistics.columns().get(2)).distinctCount().orElseThrow())
        .isBetween(4000L, 6000L);
  }

  private static Filter randomFilter(List<List<@Nullable Object>> rows, Random random, int depth) {
    int column = random.nextInt(COLUMNS.size());
    Object value = rows.get(random.nextInt(rows.size())).get(column);
    int choice = random.nextInt(depth < 2 ? 10 : 8);
    if (choice >= 8) {
      List<Filter> parts =
          List.of(randomFilter(rows, random, depth + 1), randomFilter(rows, random, depth + 1));
      return choice == 8 ? new Filter.And(parts) : new Filter.Or(parts);
    }
    if (value == null) {
      return choice < 4 ? new Filter.IsNull(column) : new Filter.IsNotNull(column);
    }
    return choice < 6
        ? new Filter.Compare(column, Filter.Operator.values()[choice], value)
        : new Filter.In(column, List.of(value));
  }

  private static boolean passes(Filter filter, List<@Nullable Object> row) {
    return switch (filter) {
      case Filter.And(List<Filter> parts) -> parts.stream().allMatch(part -> passes(part, row));
      case Filter.Or(List<Filter> parts) -> parts.stream().anyMatch(part -> passes(part, row));
      case Filter.IsNull(int column) -> row.get(column) == null;
      case Filter.IsNotNull(int column) -> row.get(column) != null;
      case Filter.In(int column, List<Object> values) ->
          values.stream().anyMatch(value -> Values.compare(row.get(column), value) == 0);
      case Filter.Compare(int column, Filter.Operator operator, Object value) -> {
        int order = Values.compare(row.get(column), value);
        yield row.get(column) != null
            && operator.name().contains(order < 0 ? "LESS" : order > 0 ? "GREATER" : "EQUAL")
                != (operator == Filter.Operator.NOT_EQUAL);
      }
    };
  }
}
