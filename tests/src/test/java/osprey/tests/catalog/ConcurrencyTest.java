package osprey.tests.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import osprey.tests.harness.Sql;
import osprey.tests.harness.SqlFailure;
import osprey.tests.harness.TestServer;

class ConcurrencyTest {
  @AutoClose private final ExecutorService threads = Executors.newCachedThreadPool();
  @AutoClose private final Sql sql = TestServer.shared().sql();
  @AutoClose private final Sql other = sql.another();

  @BeforeEach
  void createTables() {
    sql.run("CREATE TABLE t AS SELECT 0 id, 0 n; CREATE TABLE u AS TABLE t");
  }

  @Test
  void noUpdateOrInsertIsLost() throws InterruptedException, ExecutionException {
    List<Future<?>> writers = new ArrayList<>();
    for (int writer = 0; writer < 4; writer++) {
      writers.add(
          threads.submit(
              () -> {
                try (Sql own = sql.another()) {
                  for (int i = 0; i < 15; i++) {
                    own.run("UPDATE t SET n = n + 1 WHERE id = 0");
                    own.run("INSERT INTO t VALUES (1, 0)");
                    assertThat(own.value("SELECT count(*) FROM t WHERE id = 0")).isEqualTo("1");
                  }
                }
              }));
    }
    for (Future<?> writer : writers) {
      writer.get();
    }
    assertThat(sql.value("SELECT sum(n), sum(id) FROM t")).isEqualTo("60|60");
  }

  @Test
  void oneSideOfADeadlockFails() throws InterruptedException, ExecutionException {
    sql.run("BEGIN; UPDATE t SET n = 1");
    other.run("BEGIN; UPDATE u SET n = 2");
    Future<String> first = threads.submit(() -> outcome(sql, "UPDATE u SET n = 1; COMMIT"));
    String second = outcome(other, "UPDATE t SET n = 2; COMMIT");
    assertThat(List.of(first.get(), second)).containsExactlyInAnyOrder("ok", "40P01");
  }

  @Test
  void anUpdateKeepsOutOtherUpdatesButNotReadersOrInserts() {
    sql.run("BEGIN; SAVEPOINT s; UPDATE t SET n = 1");
    other.run("SET lock_timeout = 20; INSERT INTO t VALUES (1, 5)");
    assertThat(other.rows("SELECT n FROM t")).containsExactly("0", "5");
    assertThat(other.failure("DELETE FROM t").state()).isEqualTo("55P03");
    assertThat(other.failure("DROP TABLE t").state()).isEqualTo("55P03");
    sql.run("ROLLBACK TO s");
    assertThat(other.run("DELETE FROM t")).isEqualTo(2);
  }

  @Test
  void selectForUpdateKeepsOutUpdates() {
    sql.run("BEGIN; SELECT n FROM t FOR UPDATE");
    other.run("SET lock_timeout = 20");
    assertThat(other.failure("UPDATE t SET n = 1").state()).isEqualTo("55P03");
  }

  @Test
  void onlyOneOfTwoTransactionsGetsAName() throws InterruptedException, ExecutionException {
    sql.run("BEGIN; CREATE TABLE w (a int)");
    Future<String> second = threads.submit(() -> outcome(other, "CREATE TABLE w (b int)"));
    sql.run("COMMIT");
    assertThat(second.get()).isEqualTo("42P07");
  }

  @Test
  void aCursorOutlivesTheFilesOfItsTable() {
    sql.run("CREATE TABLE big AS SELECT g FROM generate_series(1, 100000) g");
    sql.run("BEGIN; DECLARE c CURSOR FOR SELECT count(*) FROM big");
    other.run("DROP TABLE big");
    assertThat(sql.rows("FETCH c")).containsExactly("100000");
  }

  @Test
  void repeatableReadKeepsItsRowsAndLosesNoUpdate() {
    sql.run("BEGIN ISOLATION LEVEL REPEATABLE READ; TABLE u");
    other.run("UPDATE t SET n = 1");
    assertThat(sql.rows("SELECT n FROM t")).containsExactly("0");
    assertThat(sql.failure("UPDATE t SET n = n + 1").state()).isEqualTo("40001");
  }

  private static String outcome(Sql session, String statement) {
    try {
      session.run(statement);
      return "ok";
    } catch (SqlFailure failure) {
      return failure.state();
    }
  }
}
