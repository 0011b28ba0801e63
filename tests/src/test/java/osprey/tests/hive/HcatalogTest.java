package osprey.tests.hive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.metastore.api.ColumnStatistics;
import org.apache.hadoop.hive.metastore.api.ColumnStatisticsData;
import org.apache.hadoop.hive.metastore.api.ColumnStatisticsDesc;
import org.apache.hadoop.hive.metastore.api.ColumnStatisticsObj;
import org.apache.hadoop.hive.metastore.api.LongColumnStatsData;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import osprey.tests.harness.Psql;
import osprey.tests.harness.Sql;

class HcatalogTest {
  private final Lake lake = Lake.any();
  @AutoClose private final Sql sql = lake.sql();

  @Test
  void bothDriversAnswerTheFirstQuery() throws SQLException {
    String query = "SELECT * FROM hcatalog.test.sales_info";
    assertThat(sql.rows(query)).hasSize(10).startsWith("Prague|Jan|101|4875.33");
    try (Connection connection = lake.server().connectNg();
        Statement statement = connection.createStatement()) {
      assertThat(Sql.rows(statement.executeQuery(query))).isEqualTo(sql.rows(query));
    }
  }

  @Test
  void nestedValuesAreArraysAndJsonb() {
    assertThat(
            sql.value(
                "SELECT intarray[2], propmap ->> 'status' FROM hcatalog.test.table_complextypes WHERE name = 'Prague'"))
        .isEqualTo("2|up");
  }

  @Test
  void psqlDescribesTablesWithTheirHiveTypes() {
    assertThat(Psql.run(lake.server(), "\\c hcatalog\n\\d+ hcatalog.test.table_complextypes\n"))
        .containsPattern("propmap .*jsonb .*map<string,string>");
    for (String pattern : List.of("hcatalog.test.*", "hcatalog.*.*")) {
      assertThat(Psql.run(lake.server(), "\\c hcatalog\n\\d+ " + pattern + "\n"))
          .contains("\"test.sales_info\"", "\"test.sales_part\"", "delivery_city")
          .doesNotContain("ERROR");
    }
  }

  @Test
  void jdbcBrowsesIt() throws SQLException {
    try (Connection connection = lake.server().connect("hcatalog", Map.of())) {
      DatabaseMetaData metadata = connection.getMetaData();
      assertThat(Sql.rows(metadata.getSchemas())).anyMatch(row -> row.startsWith("test|"));
      assertThat(Sql.rows(metadata.getTables(null, "test", "sales\\_part", null))).hasSize(1);
      assertThat(Sql.rows(metadata.getColumns(null, "test", "sales\\_part", null)))
          .hasSize(6)
          .last()
          .asString()
          .contains("delivery_city");
    }
  }

  @Test
  void aChangeInHiveShowsInTheNextExecution() throws Exception {
    NewTable table = lake.table("changing", "id int").create().file("a", "1,one\n");
    try (PreparedStatement count =
        sql.connection().prepareStatement("SELECT count(*) FROM " + table)) {
      for (int files = 1; files < 8; files++) {
        assertThat(Sql.rows(count.executeQuery())).containsExactly(String.valueOf(files));
        table.file("more" + files, "2,two\n");
      }
      table.alterColumns("id int", "name string");
      assertThat(sql.value("SELECT * FROM " + table + " WHERE id = 1")).isEqualTo("1|one");
      lake.metastore().client().drop_table(Lake.DATABASE, "changing", false);
      assertThatThrownBy(count::executeQuery).hasMessageContaining("does not exist");
    }
  }

  @Test
  void theMetastoresStatisticsReachThePlanner() throws Exception {
    NewTable table =
        lake.table("analysed", "id int")
            .property("DO_NOT_UPDATE_STATS", "true")
            .property("numRows", "123000")
            .create()
            .file("a", "1\n");
    ColumnStatisticsObj column =
        new ColumnStatisticsObj(
            "id", "int", ColumnStatisticsData.longStats(new LongColumnStatsData(0, 1_000)));
    lake.metastore()
        .client()
        .update_table_column_statistics(
            new ColumnStatistics(
                new ColumnStatisticsDesc(true, Lake.DATABASE, "analysed"), List.of(column)));
    assertThat(String.join("\n", sql.rows("EXPLAIN SELECT * FROM " + table)))
        .contains("rows=123000");
    assertThat(sql.rows("EXPLAIN SELECT * FROM " + table + " WHERE id = 5").getFirst())
        .containsPattern("rows=123\\b");
  }

  @Test
  void whatCannotBeReadIsRefusedByName() throws Exception {
    NewTable view = lake.table("a_view", "id int").view().create();
    NewTable iceberg =
        lake.table("an_iceberg", "id int").property("table_type", "ICEBERG").create();
    NewTable handled =
        lake.table("in_kafka", "id int")
            .property("storage_handler", "org.apache.hadoop.hive.kafka.KafkaStorageHandler")
            .create();
    assertThat(sql.failure("SELECT * FROM " + view))
        .hasMessageStartingWith("0A000")
        .hasMessageContainingAll("scratch.a_view", "HiveServer2");
    assertThat(sql.failure("SELECT * FROM " + iceberg))
        .hasMessageStartingWith("0A000")
        .hasMessageContaining("Iceberg");
    assertThat(sql.failure("SELECT * FROM " + handled))
        .hasMessageStartingWith("0A000")
        .hasMessageContaining("KafkaStorageHandler");
    assertThat(sql.failure("SELECT * FROM hcatalog.test.nowhere"))
        .hasMessageStartingWith("42P01")
        .hasMessageContaining("nowhere");
    assertThat(sql.failure("SELECT * FROM hcatalog.nowhere.sales_info").state()).isEqualTo("42P01");
    assertThat(sql.failure("SELECT * FROM hcatalog.\"@hive#test\".sales_info").state())
        .isEqualTo("42P01");
  }

  @Test
  void aMetastoreCannotNameFilesOutsideTheRoots(@TempDir Path outside) throws Exception {
    Path secret = Files.writeString(outside.resolve("secret"), "1\n");
    NewTable linked = lake.table("linked", "id int").create();
    Files.createSymbolicLink(linked.folder().resolve("data"), secret);
    for (NewTable table :
        List.of(
            linked,
            lake.table("outside", "id int").location("file:" + outside).create(),
            lake.table("outside_schema", "id int")
                .avro()
                .property("avro.schema.url", "file://" + secret)
                .create(),
            lake.table("outside_link", "id int")
                .inputFormat("org.apache.hadoop.hive.ql.io.SymlinkTextInputFormat")
                .create()
                .file("manifest", secret + "\n"))) {
      assertThat(sql.failure("SELECT * FROM " + table).state())
          .as(table.toString())
          .isEqualTo("42501");
    }
  }
}
