package osprey.tests.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import osprey.tests.harness.Psql;
import osprey.tests.harness.Sql;
import osprey.tests.harness.TestServer;

class SystemCatalogTest {
  @AutoClose private final Sql sql = TestServer.shared().sql();

  @BeforeEach
  void createObjects() {
    sql.run(
        "CREATE TABLE t (id int NOT NULL, name varchar(20) DEFAULT 'x', amount numeric(10,2), tags text[])");
    sql.run("COMMENT ON COLUMN t.amount IS 'net'; CREATE VIEW v AS SELECT id FROM t");
    sql.run(
        "CREATE EXTERNAL TABLE x (a int) LOCATION ('pxf://x.csv?PROFILE=hdfs:csv') FORMAT 'csv'");
  }

  @Test
  void everyCellOfEverySystemRelationCanBeRead() {
    List<String> relations = sql.rows("SELECT oid::regclass FROM pg_class WHERE oid < 16384");
    assertThat(relations).contains("pg_type", "information_schema.columns").hasSizeGreaterThan(100);
    for (String relation : relations) {
      int columns =
          Integer.parseInt(
              sql.value("SELECT relnatts FROM pg_class WHERE oid = '" + relation + "'::regclass"));
      assertThat(sql.rows("TABLE " + relation))
          .allSatisfy(row -> assertThat(row.split("\\|", -1)).hasSizeGreaterThanOrEqualTo(columns));
    }
  }

  /// The expected values are PostgreSQL 17's.
  @ParameterizedTest
  @CsvSource(
      delimiterString = "->",
      quoteCharacter = '`',
      textBlock =
          """
          typinput, typreceive, typmodin FROM pg_type WHERE oid = 1700 -> numeric_in|numeric_recv|numerictypmodin
          proname FROM pg_type JOIN pg_proc p ON p.oid = typreceive WHERE typname = '_int4' -> array_recv
          castcontext FROM pg_cast WHERE castsource = 20 AND casttarget = 23 -> a
          format_type(1042, -1), format_type(1042, NULL), format_type(1015, 9) -> bpchar|character|character varying(5)[]
          to_regtype('double precision'), to_regtype('nope'), to_regprocedure('abs(int)') -> double precision|NULL|abs(integer)
          pg_size_pretty(10239::int8), pg_size_pretty(10485248::int8), pg_size_bytes('1.5 MB') -> 10239 bytes|10 MB|1572864
          has_table_privilege('t', 'select'), has_table_privilege(1::oid, 'select') -> t|NULL
          count(*) FROM aclexplode(acldefault('r', 10)) -> 8
          pg_input_is_valid('12345', 'numeric(3)'), pg_input_is_valid('1', 'int') -> f|t
          (information_schema._pg_expandarray(ARRAY['a'])).* -> a|1
          catcode FROM pg_get_keywords() WHERE word = 'select' -> R
          * FROM pg_input_error_info('x', 'int') -> invalid input syntax for type integer: "x"|NULL|NULL|22P02
          pg_describe_object(1259, 't'::regclass, 1) -> column id of table t
          """)
  void aQueryGivesPostgresAnswer(String query, String expected) {
    assertThat(sql.value("SELECT " + query)).isEqualTo(expected);
  }

  @Test
  void informationSchemaDescribesTablesAndColumns() {
    assertThat(
            sql.rows(
                "SELECT table_name, table_type FROM information_schema.tables WHERE table_schema = current_schema()"))
        .containsExactly("t|BASE TABLE", "v|VIEW", "x|FOREIGN");
    assertThat(
            sql.rows(
                """
                SELECT data_type, is_nullable, column_default, character_maximum_length, numeric_precision
                FROM information_schema.columns WHERE table_schema = current_schema() AND table_name = 't'
                """))
        .containsExactly(
            "integer|NO|NULL|NULL|32",
            "character varying|YES|'x'::character varying|20|NULL",
            "numeric|YES|NULL|NULL|10",
            "ARRAY|YES|NULL|NULL|NULL");
  }

  @Test
  void bothJdbcDriversListColumns() throws SQLException {
    try (Connection ng = TestServer.shared().connectNg()) {
      for (Connection connection : List.of(sql.connection(), ng)) {
        ResultSet columns = connection.getMetaData().getColumns(null, sql.schema(), "t", "amount");
        assertThat(columns.next()).isTrue();
        assertThat(
                List.of(
                    columns.getString("COLUMN_SIZE"),
                    columns.getString("DECIMAL_DIGITS"),
                    columns.getString("REMARKS")))
            .containsExactly("10", "2", "net");
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "->",
      quoteCharacter = '`',
      textBlock =
          """
          \\l    -> hcatalog|osprey|UTF8
          \\dn   -> public|osprey
          \\dt+  -> |t|table|osprey|permanent|parquet|0 bytes
          \\dE   -> |x|foreign table|osprey
          \\dv   -> |v|view|osprey
          \\d t  -> name|character varying(20)|||'x'::character varying
          \\d+ t -> amount|numeric(10,2)||||main|||net
          \\d+ v -> id|integer
          \\d+ x -> a|integer
          \\df lpad -> pg_catalog|lpad|text|text, integer
          \\du   -> osprey|Superuser
          \\det+ -> |x|gp_exttable_server|(location_uris
          """)
  void psqlDescribes(String command, String expected) {
    String output =
        Psql.run(TestServer.shared(), "SET search_path = " + sql.schema() + ";\n" + command, "-At");
    assertThat(output).contains(expected).doesNotContain("ERROR");
  }

  @Test
  void pgLocksShowsWhoHoldsATable() {
    sql.run("BEGIN; INSERT INTO t VALUES (1)");
    assertThat(sql.rows("SELECT mode, granted FROM pg_locks WHERE relation = 't'::regclass"))
        .containsExactly("RowExclusiveLock|t");
  }

  @Test
  void aViewsDefinitionHasNoSecret() {
    sql.run("CREATE VIEW secret AS SELECT 's3://bucket/x?secretkey=hunter2' AS location, 1 AS n");
    assertThat(sql.value("SELECT pg_get_viewdef('secret')"))
        .contains("1 AS n")
        .doesNotContain("hunter2");
  }

  @Test
  void columnSizesArePostgresqlsUnpackedOnes() {
    assertThat(
            sql.value(
                "SELECT pg_column_size(1), pg_column_size(now()), pg_column_size('abc'::text), pg_column_size(12345.6), pg_column_size(NULL::int)"))
        .isEqualTo("4|8|7|12|NULL");
    assertThat(sql.failure("SELECT pg_column_size(ARRAY[1])").state()).isEqualTo("0A000");
  }
}
