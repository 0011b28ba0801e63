package osprey.tests.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import osprey.tests.harness.Sql;
import osprey.tests.harness.TestServer;

class CursorTest {
  private static final String ENDLESS = "SELECT generate_series(1, 9000000000000)";

  @AutoClose private final Sql sql = TestServer.shared().sql();

  private Stream<String> fetches(String... directions) {
    return Stream.of(directions)
        .map(direction -> String.join(",", sql.rows("FETCH " + direction + " FROM c")));
  }

  @Test
  void aCursorStreams() {
    sql.run("BEGIN; DECLARE c CURSOR FOR " + ENDLESS);
    assertThat(fetches("2", "RELATIVE 3", "PRIOR", "ABSOLUTE 500000", "NEXT"))
        .containsExactly("1,2", "5", "4", "500000", "500001");
    assertThat(sql.failure("FETCH PRIOR FROM c").state()).isEqualTo("55000");
  }

  @Test
  void aScrollCursorMovesBothWays() {
    sql.run("BEGIN; DECLARE c SCROLL CURSOR FOR SELECT generate_series(1, 5)");
    assertThat(
            fetches("0", "LAST", "BACKWARD 2", "0", "ALL", "PRIOR", "ABSOLUTE -4", "RELATIVE -9"))
        .containsExactly("", "5", "4,3", "3", "4,5", "5", "2", "");
    assertThat(fetches("NEXT", "ABSOLUTE 9", "BACKWARD ALL", "FIRST", "ABSOLUTE 0", "NEXT"))
        .containsExactly("1", "", "5,4,3,2,1", "1", "", "1");
  }

  @Test
  void aHeldCursorKeepsItsRowsPastCommitAndDrop() {
    sql.run("BEGIN; CREATE TABLE t AS SELECT generate_series(1, 3) AS n");
    sql.run("DECLARE c CURSOR WITH HOLD FOR SELECT n FROM t ORDER BY n");
    sql.run("DECLARE brief CURSOR FOR SELECT 1; COMMIT");
    sql.run("DROP TABLE t");
    assertThat(sql.failure("FETCH brief").state()).isEqualTo("34000");
    assertThat(fetches("2", "ALL")).containsExactly("1,2", "3");
    sql.run("CLOSE c");
    assertThat(sql.rows("TABLE pg_cursors")).isEmpty();
  }

  @Test
  void aCursorDoesNotSeeLaterChanges() {
    sql.run("CREATE TABLE t AS SELECT 1 AS n");
    sql.run(
        "BEGIN; DECLARE c CURSOR FOR TABLE t; INSERT INTO t VALUES (2); DELETE FROM t WHERE n = 1");
    assertThat(fetches("ALL")).containsExactly("1");
  }

  @Test
  void aFetchSizeLimitsWhatThePortalRuns() throws SQLException {
    sql.connection().setAutoCommit(false);
    try (Statement statement = sql.connection().createStatement()) {
      statement.setFetchSize(1000);
      ResultSet rows = statement.executeQuery(ENDLESS);
      for (long n = 1; n <= 4500; n++) {
        rows.next();
        assertThat(rows.getLong(1)).isEqualTo(n);
      }
    }
  }
}
