package osprey.tests.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.PGConnection;
import osprey.tests.harness.Sql;
import osprey.tests.harness.SqlFailure;
import osprey.tests.harness.TestServer;

@Timeout(120)
class CancelTest {
  private static final String SLEEPING = "SELECT pg_sleep(1000)";
  private static final String BUSY = "SELECT sum(n % 7) FROM generate_series(1, 9000000000000) n";

  @AutoClose private final Sql sql = TestServer.shared().sql();
  @AutoClose private final Sql observer = sql.another();
  private final String processId = sql.value("SELECT pg_backend_pid()");

  private CompletableFuture<SqlFailure> start(String query) {
    CompletableFuture<SqlFailure> failure =
        CompletableFuture.supplyAsync(() -> sql.failure(query), Thread.ofVirtual()::start);
    awaitState("active");
    return failure;
  }

  private void awaitState(String state) {
    String query = "SELECT max(state) FROM pg_stat_activity, pg_sleep(0.01) WHERE pid = ";
    while (!observer.value(query + processId).equals(state)) {
      assertThat(Thread.interrupted()).as("still not " + state).isFalse();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {SLEEPING, BUSY})
  void aCancelRequestStopsTheStatementAlone(String query) throws SQLException {
    CompletableFuture<SqlFailure> failure = start(query);
    sql.connection().unwrap(PGConnection.class).cancelQuery();
    assertThat(failure.join()).hasMessageContainingAll("57014", "user request");
    assertThat(sql.value("SELECT 1")).isEqualTo("1");
  }

  @ParameterizedTest
  @ValueSource(strings = {SLEEPING, BUSY})
  void statementTimeout(String query) {
    sql.run("SET statement_timeout = 100");
    assertThat(sql.failure(query)).hasMessageContainingAll("57014", "statement timeout");
  }

  /// Each would take hours within one batch of rows, or one call.
  @ParameterizedTest
  @ValueSource(
      strings = {
        "repeat('a', 400) ~ '^(a*)*(a*)*\\1\\2b'",
        "'' ~ '^(((((){255}){255}){255}){255}){255}(?!)'",
        "'' ~ (repeat('(|)', 60) || '(?!)')",
        "'' ~ ('()' || repeat('\\1?', 60) || '(?!)')",
        "repeat('a', 9000000) LIKE '%' || repeat('a_', 200000) || 'b%'",
        "repeat('a', 30000000) LIKE '%' || repeat('a_', 30) || g || '%'",
        "translate(repeat('a', 9000000), repeat('b', 9000000), '') = ''",
        "btrim(repeat('a', 9000000), repeat('b', 9000000) || 'a') = ''",
        "('[' || repeat('0,', 400000) || '1]')::jsonb @> ('[' || repeat('1,', 400000) || '1]')::jsonb",
        "('[' || repeat('0,', 400000) || '0]')::jsonb @@ '$[*] > $[*]'",
        "gcd(factorial(20000) + g, factorial(19999) + 7) < 0"
      })
  void noFunctionOutlastsACancel(String condition) {
    sql.run("SET statement_timeout = 300");
    assertThat(
            sql.failure("SELECT count(*) FROM generate_series(1, 2000) g WHERE " + condition)
                .state())
        .isEqualTo("57014");
  }

  @Test
  void anotherSessionCancelsAndTerminates() {
    CompletableFuture<SqlFailure> failure = start(SLEEPING);
    assertThat(observer.value("SELECT pg_cancel_backend(" + processId + ")")).isEqualTo("t");
    assertThat(failure.join().state()).isEqualTo("57014");
    failure = start(BUSY);
    observer.run("SELECT pg_terminate_backend(" + processId + ")");
    assertThat(failure.join().state()).isEqualTo("57P01");
    awaitState("NULL");
  }

  @Test
  void activityShowsNoSecret() {
    sql.failure("SELECT * FROM read_csv('pxf://absent?PROFILE=hdfs:csv&secretkey=hunter2')");
    assertThat(observer.value("SELECT query FROM pg_stat_activity WHERE pid = " + processId))
        .contains("read_csv")
        .doesNotContain("hunter2");
  }

  @Test
  void aQueryStopsWhenItsClientVanishes() throws SQLException {
    CompletableFuture<SqlFailure> failure = start(BUSY);
    sql.connection().abort(Runnable::run);
    assertThat(failure.join().state()).startsWith("08");
    awaitState("NULL");
  }

  @Test
  void forceDropsADatabaseThatIsInUse() throws SQLException {
    sql.run("CREATE DATABASE forced");
    try (Connection inside = TestServer.shared().connect("forced", Map.of())) {
      sql.run("DROP DATABASE forced WITH (FORCE)");
      assertThat(inside.isValid(0)).isFalse();
    }
  }

  @Test
  void anIdleTransactionIsEndedAndRolledBack() {
    sql.run("CREATE TABLE t AS SELECT 1 AS n");
    sql.run("SET idle_in_transaction_session_timeout = 50; BEGIN; DELETE FROM t");
    awaitState("NULL");
    assertThat(observer.run("UPDATE t SET n = 2")).isEqualTo(1);
  }
}
