package osprey.tests.hive;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import osprey.tests.harness.Sql;

/// External tables with a Hive profile, over the demo's tables.
class ProfileTest {
  private static final String SALES =
      "location text, month text, num_orders int, total_sales float8";

  private final Lake lake = Lake.any();
  @AutoClose private final Sql sql = lake.sql();

  private static String ddl(String columns, String resource) {
    return "CREATE EXTERNAL TABLE t (%s) LOCATION ('pxf://%s') FORMAT 'CUSTOM' (formatter='pxfwritable_import')"
        .formatted(columns, resource);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "localhost:51200/test.sales_info?profile=Hive",
        "test.sales_info?PROFILE=HiveText&DELIMITER=\\x2c",
        "test.sales_info_rcfile?PROFILE=HiveRC&SERVER=default",
        "test.sales_info_rcbinary?PROFILE=hive:rc",
        "TEST.sales_info_ORC?PROFILE=HiveORC",
        "test.sales_info_orc?PROFILE=HiveVectorizedORC",
        "test.sales_info_orc?PROFILE=hive:orc&VECTORIZE=true&PPD=false",
        "test.sales_info_parquet?PROFILE=hive",
        "test.sales_info_avro?PROFILE=hive",
        "test.sales_info_seq?PROFILE=hive:text"
      })
  void everyProfileReadsItsTable(String resource) {
    sql.run(ddl(SALES, resource));
    assertThat(sql.rows("SELECT * FROM t WHERE location = 'Beijing'"))
        .containsExactly("Beijing|Jul|411|11600.67", "Beijing|Dec|100|4248.41");
  }

  @Test
  void hivesNamesMayComeInAnyOrderAndWithOtherTypes() {
    sql.run(
        ddl(
            "delivery_city varchar(20), price numeric, supplier_key bigint",
            "test.sales_part?PROFILE=hive"));
    assertThat(sql.rows("SELECT * FROM t WHERE delivery_city = 'Reno' OR price < 2 ORDER BY 1"))
        .containsExactly("Reno|31.82|51", "Sacramento|1.17|11");
  }

  @Test
  void anEmptyColumnListTakesHives() {
    sql.run(ddl("", "test.hive_multiformpart?PROFILE=hive"));
    assertThat(
            sql.rows(
                "SELECT year, sum(number_of_orders) FROM t WHERE month = 'Dec' GROUP BY 1 ORDER BY 1"))
        .containsExactly("2013|433", "2016|433");
  }

  @Test
  void nestedValuesDeclaredAsTextKeepTheirOrder() {
    sql.run(
        ddl(
            "index int, name text, intarray text, propmap text",
            "test.table_complextypes?PROFILE=hive"));
    assertThat(sql.value("SELECT * FROM t WHERE index = 3"))
        .isEqualTo("3|Prague|[1,2,3]|{\"zone\":\"euro\",\"status\":\"up\"}");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "location text, orders int",
        "month text, place text, num_orders int, total_sales float8"
      })
  void columnsThatMatchNeitherWayAreRefused(String columns) {
    sql.run(ddl(columns, "test.sales_info?PROFILE=hive"));
    assertThat(sql.failure("SELECT * FROM t"))
        .hasMessageStartingWith("42703")
        .hasMessageContaining("number_of_orders");
  }

  @Test
  void aValueThatDoesNotFitItsDeclaredTypeIsABadRow() {
    String ddl =
        ddl("location varchar(6), number_of_orders smallint", "test.sales_info_orc?PROFILE=hive");
    sql.run(ddl);
    assertThat(sql.failure("SELECT location FROM t"))
        .hasMessageStartingWith("22001")
        .hasMessageContaining("column location");
    sql.run("DROP EXTERNAL TABLE t; " + ddl + " SEGMENT REJECT LIMIT 10");
    assertThat(sql.rows("SELECT number_of_orders FROM t"))
        .containsExactly("101", "87", "159", "333");
  }

  @Test
  void theDefinitionIsCheckedAtCreateAndTheTableAtUse() {
    assertThat(sql.failure(ddl(SALES, "test.sales_info?PROFILE=hive&PDD=true")))
        .hasMessageContaining("ppd");

    assertThat(
            sql.failure(
                    ddl(SALES, "test.sales_info?PROFILE=hive")
                        .replace("CREATE", "CREATE WRITABLE")
                        .replace("import", "export"))
                .state())
        .isEqualTo("0A000");
    sql.run(ddl(SALES, "nowhere?PROFILE=hive"));
    assertThat(sql.failure("SELECT * FROM t"))
        .hasMessageStartingWith("42P01")
        .hasMessageContaining("default.nowhere");
  }

  @Test
  void itemFieldsListsTheColumnsOfMatchingTables() {
    assertThat(sql.rows("SELECT * FROM pxf_get_item_fields('Hive', 'test.table_complextypes')"))
        .containsExactly(
            "test|table_complextypes|index|int4|int", "test|table_complextypes|name|text|string",
            "test|table_complextypes|intarray|_int4|array<int>",
                "test|table_complextypes|propmap|jsonb|map<string,string>");
    assertThat(
            sql.rows(
                "SELECT itemname, count(*) FROM pxf_get_item_fields('hive', 't*.*part') GROUP BY 1 ORDER BY 1"))
        .containsExactly("hive_multiformpart|5", "sales_part|6");
    assertThat(sql.failure("SELECT * FROM pxf_get_item_fields('hive', 'test.nowhere')").state())
        .isEqualTo("42P01");
    assertThat(sql.failure("SELECT * FROM pxf_get_item_fields('hbase', '*')").state())
        .isEqualTo("0A000");
  }
}
