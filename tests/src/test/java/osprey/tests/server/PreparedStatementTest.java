package osprey.tests.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.Date;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import osprey.tests.harness.Sql;
import osprey.tests.harness.TestServer;

class PreparedStatementTest {
  /// Enough for pgjdbc to name a statement and turn to binary values.
  private static final int RUNS = 8;

  @AutoClose private final Sql sql = TestServer.shared().sql();

  @ParameterizedTest
  @ValueSource(strings = {"pgjdbc", "pgjdbc-ng"})
  void valuesComeBackAsTheyWent(String driver) throws SQLException {
    try (Connection connection =
            driver.equals("pgjdbc") ? sql.connection() : TestServer.shared().connectNg();
        PreparedStatement query =
            connection.prepareStatement(
                "SELECT ?::int8 + 1, ?::text, ?::numeric, ?::date, ?::bytea, ?::float8")) {
      for (int run = 0; run < RUNS; run++) {
        query.setLong(1, run);
        query.setString(2, "é🦅");
        query.setBigDecimal(3, new BigDecimal("-12345.678"));
        query.setDate(4, Date.valueOf("2024-02-29"));
        query.setBytes(5, new byte[] {0, -1});
        query.setObject(6, null);
        ResultSet row = query.executeQuery();
        row.next();
        assertThat(row.getLong(1)).isEqualTo(run + 1);
        assertThat(row.getString(2)).isEqualTo("é🦅");
        assertThat(row.getBigDecimal(3)).isEqualTo("-12345.678");
        assertThat(row.getDate(4)).hasToString("2024-02-29");
        assertThat(row.getBytes(5)).containsExactly(0, -1);
        assertThat(row.getObject(6)).isNull();
      }
    }
  }

  @Test
  void aBatchCountsEachRow() throws SQLException {
    sql.run("CREATE TABLE t (n int NOT NULL, note varchar(5))");
    try (PreparedStatement insert = sql.connection().prepareStatement("INSERT INTO t VALUES (?)")) {
      for (int n = 1; n <= 20; n++) {
        insert.setInt(1, n);
        insert.addBatch();
      }
      assertThat(insert.executeBatch()).hasSize(20).containsOnly(1);
    }
    assertThat(sql.value("SELECT sum(n) FROM t")).isEqualTo("210");
  }

  @Test
  void aResultColumnNamesItsOrigin() throws SQLException {
    sql.run("CREATE TABLE t (n int NOT NULL, note varchar(5))");
    try (PreparedStatement query =
        sql.connection().prepareStatement("SELECT note, n AS m FROM t")) {
      ResultSetMetaData columns = query.getMetaData();
      assertThat(columns.getPrecision(1)).isEqualTo(5);
      assertThat(columns.getTableName(2)).isEqualTo("t");
      assertThat(columns.isNullable(2)).isEqualTo(ResultSetMetaData.columnNoNulls);
    }
  }

  @Test
  void theDriverRecoversWhenAResultChangesShape() throws SQLException {
    sql.run("CREATE TABLE t AS SELECT 1 AS a");
    try (PreparedStatement query = sql.connection().prepareStatement("SELECT * FROM t")) {
      for (int run = 0; run < RUNS; run++) {
        assertThat(Sql.rows(query.executeQuery())).containsExactly("1");
      }
      sql.run("ALTER TABLE t ADD COLUMN b text");
      assertThat(Sql.rows(query.executeQuery())).containsExactly("1|NULL");
    }
  }

  @Test
  void aKeptPlanFollowsNamesRowsAndSettings() {
    String query = "SELECT n, '2024-01-01 00:00'::timestamptz AT TIME ZONE 'UTC' FROM t";
    sql.run("CREATE TABLE t AS SELECT 1 AS n");
    assertThat(sql.value(query)).isEqualTo("1|2024-01-01 00:00:00");
    sql.run("UPDATE t SET n = 2; SET TIME ZONE 'Asia/Tokyo'");
    assertThat(sql.value(query)).isEqualTo("2|2023-12-31 15:00:00");
    sql.run("CREATE TEMP TABLE t AS SELECT 'hides' AS n");
    assertThat(sql.value(query)).isEqualTo("hides|2023-12-31 15:00:00");
  }

  @Test
  void aKeptPlanHoldsNoMomentAndNoOid() {
    String query = "SELECT 'now'::timestamptz = now(), 't'::regclass = max(oid) FROM pg_class";
    query += " WHERE relname = 't' AND pg_table_is_visible(oid)";
    for (int run = 0; run < 2; run++) {
      sql.run("DROP TABLE IF EXISTS t; CREATE TABLE t (n int)");
      assertThat(sql.value(query)).isEqualTo("t|t");
    }
  }

  @Test
  void prepareAndExecute() {
    sql.run("PREPARE p (int) AS SELECT $1 * 2, $2 || '!'");
    assertThat(sql.value("EXECUTE p (20 + 1, 'hi')")).isEqualTo("42|hi!");
    assertThat(sql.value("SELECT parameter_types FROM pg_prepared_statements WHERE from_sql"))
        .isEqualTo("{integer,text}");
    assertThat(sql.failure("EXECUTE p (1)").state()).isEqualTo("42601");
    assertThat(sql.failure("PREPARE p AS SELECT 1").state()).isEqualTo("42P05");
    sql.run("DEALLOCATE p");
    assertThat(sql.failure("DEALLOCATE p").state()).isEqualTo("26000");
  }

  @Test
  void argumentsAreConvertedAsForAssignment() {
    sql.run("PREPARE typed (int, text) AS SELECT $1, $2");
    assertThat(sql.value("EXECUTE typed (1.6, 5)")).isEqualTo("2|5");
    assertThat(sql.failure("EXECUTE typed (true, 'x')").state()).isEqualTo("42804");
    assertThat(sql.failure("EXECUTE typed ('1'::text, 'x')").state()).isEqualTo("42804");
  }
}
