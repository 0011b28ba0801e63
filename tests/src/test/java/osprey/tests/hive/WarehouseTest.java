package osprey.tests.hive;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import org.apache.thrift.TException;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import osprey.tests.harness.Sql;
import osprey.tests.harness.TestHdfs;
import osprey.tests.hive.HiveWarehouse.Fixture;
import osprey.tests.hive.TestMetastore.Version;

/// Every table that real Hive wrote gives Hive's rows, from a real HDFS and each metastore.
class WarehouseTest {
  private static final ObjectMapper JSON = new ObjectMapper();

  @TestFactory
  List<DynamicTest> everyTableGivesHivesRows() throws IOException, TException {
    String uri = TestHdfs.upload(HiveWarehouse.ROOT.toString());
    List<DynamicTest> tests = new ArrayList<>();
    for (Version version : Version.values()) {
      Lake lake = Lake.of(version);
      lake.metastore().createDatabase("hive3", uri + "/hive3.db");
      lake.metastore().createDatabase("hive4", uri + "/test.db");
      for (Fixture fixture : HiveWarehouse.fixtures()) {
        if (version == Version.HIVE_3_1 || !fixture.isTransactional()) {
          HiveWarehouse.register(fixture, uri, lake.metastore());
          tests.add(
              DynamicTest.dynamicTest(
                  version + " " + fixture.name(),
                  () -> check(lake, fixture, version == Version.HIVE_3_1)));
        }
      }
    }
    return tests;
  }

  private static void check(Lake lake, Fixture fixture, boolean alsoInPieces)
      throws IOException, SQLException {
    try (Sql sql = lake.sql()) {
      compare(sql, fixture);
      if (alsoInPieces) {
        sql.run("SET osprey.fragment_size = 97");
        compare(sql, fixture);
      }
    }
  }

  private static void compare(Sql sql, Fixture fixture) throws IOException, SQLException {
    String table = "hcatalog.%s.%s".formatted(fixture.database(), fixture.table());
    List<String> types = new ArrayList<>();
    StringJoiner columns = new StringJoiner(", ");
    try (Statement statement = sql.connection().createStatement()) {
      ResultSetMetaData shape =
          statement.executeQuery("SELECT * FROM " + table + " LIMIT 0").getMetaData();
      for (int column = 1; column <= shape.getColumnCount(); column++) {
        types.add(shape.getColumnTypeName(column));
        columns.add(
            (types.getLast().startsWith("_") ? "to_json(\"%s\")" : "\"%s\"")
                .formatted(shape.getColumnName(column)));
      }
    }
    List<List<Object>> actual = new ArrayList<>();
    for (String row : sql.rows("SELECT " + columns + " FROM " + table)) {
      actual.add(comparable(List.of(row.split("\\|", -1)), types));
    }
    List<List<Object>> expected = new ArrayList<>();
    for (List<String> row : fixture.expectedRows()) {
      expected.add(comparable(row, types));
    }
    if (fixture.name().equals("alltypes_parquet")) {
      // Hive 4 misreads its own last Julian second; the value that went in is the right one.
      expected.forEach(
          row ->
              Collections.replaceAll(
                  row,
                  LocalDateTime.parse("1582-10-14T23:59:59"),
                  LocalDateTime.parse("1582-10-04T23:59:59")));
    }
    assertThat(actual).containsExactlyInAnyOrderElementsOf(expected);
    assertThat(sql.value("SELECT count(*) FROM " + table))
        .isEqualTo(String.valueOf(expected.size()));
  }

  /// Brings Hive's and SQL's spellings of each value to one form.
  private static List<Object> comparable(List<String> row, List<String> types) throws IOException {
    List<Object> values = new ArrayList<>();
    for (int column = 0; column < row.size(); column++) {
      String text = row.get(column);
      values.add(
          text.equals("NULL") || text.equals("__HIVE_DEFAULT_PARTITION__")
              ? "NULL"
              : switch (types.get(column)) {
                case "bool" -> text.startsWith("t");
                case "float4" -> Float.valueOf(text);
                case "float8" -> Double.valueOf(text);
                case "bytea" -> text.replace("\\x", "").toUpperCase(Locale.ROOT);
                case "timestamp" ->
                    LocalDateTime.parse(text.replace(' ', 'T')).truncatedTo(ChronoUnit.MICROS);
                case "jsonb", "_int4" -> JSON.readTree(text);
                default -> text;
              });
    }
    return values;
  }
}
