package osprey.tests.iceberg;

import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.PartitionKey;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.DateTimeUtil;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import osprey.tests.harness.IcebergWriter;
import osprey.tests.harness.Sql;
import osprey.tests.harness.TestServer;

class PruningTest {
  private static final Schema SCHEMA =
      new Schema(
          optional(1, "id", Types.IntegerType.get()), optional(2, "name", Types.StringType.get()),
          optional(3, "price", Types.DecimalType.of(9, 2)),
              optional(4, "at", Types.TimestampType.withoutZone()));
  private static final List<String> NAMES = Arrays.asList("apple", "ｚ", "😀", null);

  @AutoClose private final Sql sql = TestServer.shared().sql();
  private final Path folder = TestServer.shared().files().resolve(sql.schema());

  @Test
  void filtersGiveTheSameRowsAsWithoutPushdown() throws IOException {
    PartitionSpec spec =
        PartitionSpec.builderFor(SCHEMA)
            .truncate("id", 10)
            .truncate("name", 1)
            .bucket("price", 64)
            .hour("at")
            .build();
    IcebergWriter writer = IcebergWriter.create(folder, spec, 2);
    fill(writer);
    for (String condition :
        List.of(
            "id = 11",
            "id >= -2147483648",
            "id < 3000000000",
            "id <> 0",
            "id IN (0, 22)",
            "name > 'ｚ'",
            "name = 'apple' OR name IS NULL",
            "name IS NOT NULL AND id < 20",
            "price = 1.5",
            "price IN (0.500, 2.5)",
            "price < 1.505",
            "price < 'NaN'",
            "at < 'infinity'",
            "at < '290000-01-01'",
            "at >= '1970-01-01'",
            "at = '1969-12-31 23:30'")) {
      String query = "SELECT id FROM %s WHERE %s ORDER BY id".formatted(writer, condition);
      sql.run("SET pxf_enable_filter_pushdown = off");
      List<String> expected = sql.rows(query);
      sql.run("SET pxf_enable_filter_pushdown = on");
      assertThat(sql.rows(query)).as(condition).isNotEmpty().isEqualTo(expected);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void filesThatPartitionsOrStatisticsRuleOutAreNotOpened(boolean partitioned) throws IOException {
    PartitionSpec.Builder spec = PartitionSpec.builderFor(SCHEMA);
    IcebergWriter writer =
        IcebergWriter.create(folder, (partitioned ? spec.bucket("price", 64) : spec).build(), 1);
    writer
        .table()
        .updateProperties()
        .set(TableProperties.DEFAULT_WRITE_METRICS_MODE, partitioned ? "none" : "full")
        .commit();
    writer.table().io().deleteFile(fill(writer).getFirst().location());
    assertThat(
            sql.rows("EXPLAIN ANALYZE SELECT id FROM %s WHERE price = 1.5".formatted(writer))
                .toString())
        .contains(
            "read=1 skipped=3",
            "Iceberg Snapshot: " + writer.table().currentSnapshot().snapshotId());
    assertThat(sql.failure("SELECT id FROM " + writer).state()).isEqualTo("58P01");
  }

  /// One row in each of four files.
  private static List<DataFile> fill(IcebergWriter writer) throws IOException {
    List<DataFile> files = new ArrayList<>();
    for (int i = 0; i < NAMES.size(); i++) {
      Record row =
          writer.row(
              i * 11,
              NAMES.get(i),
              BigDecimal.valueOf(50 + 100 * i, 2),
              LocalDateTime.parse("1969-12-31T23:30").plusDays(i));
      Record internal =
          row.copy("at", DateTimeUtil.microsFromTimestamp((LocalDateTime) row.getField("at")));
      PartitionKey partition = new PartitionKey(writer.table().spec(), SCHEMA);
      partition.partition(internal);
      files.add(writer.commit(writer.write(partition, List.of(row))));
    }
    return files;
  }
}
