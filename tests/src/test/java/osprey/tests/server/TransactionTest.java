package osprey.tests.server;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import osprey.tests.harness.Psql;
import osprey.tests.harness.Sql;
import osprey.tests.harness.TestServer;

class TransactionTest {
  @AutoClose private final Sql sql = TestServer.shared().sql();
  @AutoClose private final Sql other = sql.another();

  @BeforeEach
  void createTable() {
    sql.run("CREATE TABLE t (n int)");
  }

  @Test
  void changesShowToOthersAtCommit() {
    sql.run("BEGIN; INSERT INTO t VALUES (1)");
    assertThat(sql.rows("TABLE t")).containsExactly("1");
    assertThat(other.rows("TABLE t")).isEmpty();
    sql.run("COMMIT");
    assertThat(other.rows("TABLE t")).containsExactly("1");
  }

  @Test
  void theStatementsOfOneMessageFailTogether() {
    assertThat(sql.failure("INSERT INTO t VALUES (1); SELECT 1 / 0").state()).isEqualTo("22012");
    String script = "INSERT INTO %s.t VALUES (2)\\; SELECT 1 / 0;".formatted(sql.schema());
    assertThat(Psql.run(TestServer.shared(), script)).contains("division by zero");
    assertThat(sql.rows("TABLE t")).isEmpty();
  }

  @Test
  void aFailedBlockTakesNothingButItsEnd() {
    sql.failure("BEGIN; INSERT INTO t VALUES (1); SELECT 1 / 0");
    assertThat(sql.failure("SELECT 1").state()).isEqualTo("25P02");
    sql.run("ROLLBACK");
    assertThat(sql.rows("TABLE t")).isEmpty();
  }

  @Test
  void aSavepointRestoresRowsSettingsAndCursors() {
    sql.run("BEGIN; INSERT INTO t VALUES (1); DECLARE early CURSOR FOR SELECT 1; SAVEPOINT s");
    sql.run("INSERT INTO t VALUES (2); SET my.flag = 'x'; DECLARE late CURSOR FOR SELECT 2");
    sql.failure("SELECT 1 / 0");
    sql.run("ROLLBACK TO s");
    assertThat(sql.rows("TABLE t")).containsExactly("1");
    assertThat(sql.value("SELECT current_setting('my.flag', true)")).isEqualTo("NULL");
    assertThat(sql.rows("SELECT name FROM pg_cursors")).containsExactly("early");
    sql.run("RELEASE s");
    assertThat(sql.failure("ROLLBACK TO s").state()).isEqualTo("3B001");
  }

  @Test
  void savepointsNeedABlock() {
    assertThat(sql.failure("SAVEPOINT s").state()).isEqualTo("25P01");
    sql.run("COMMIT");
    assertThat(sql.notices()).containsExactly("there is no transaction in progress");
  }

  @Test
  void aReadOnlyTransactionChangesOnlyTemporaryTables() {
    sql.run("CREATE TEMP TABLE scratch (n int)");
    sql.run("SET default_transaction_read_only = on");
    assertThat(sql.run("INSERT INTO scratch VALUES (1)")).isEqualTo(1);
    for (String change :
        new String[] {
          "INSERT INTO t VALUES (1)",
          "DELETE FROM t",
          "TRUNCATE t",
          "DROP TABLE t",
          "CREATE TABLE u AS SELECT 1",
          "EXPLAIN ANALYZE UPDATE t SET n = 2",
          "COPY t FROM STDIN"
        }) {
      assertThat(sql.failure(change).state()).as(change).isEqualTo("25006");
    }
  }

  @Test
  void chainKeepsTheModes() {
    sql.run("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; COMMIT AND CHAIN");
    assertThat(sql.value("SHOW transaction_isolation")).isEqualTo("repeatable read");
    assertThat(sql.value("SHOW transaction_read_only")).isEqualTo("on");
    sql.run("COMMIT");
    assertThat(sql.value("SHOW transaction_isolation")).isEqualTo("read committed");
  }

  @Test
  void repeatableReadKeepsItsFirstSnapshot() {
    sql.run("BEGIN ISOLATION LEVEL REPEATABLE READ; TABLE t");
    other.run("INSERT INTO t VALUES (1)");
    assertThat(sql.rows("TABLE t")).isEmpty();
    assertThat(sql.failure("SET TRANSACTION ISOLATION LEVEL READ COMMITTED").state())
        .isEqualTo("25001");
  }

  @Test
  void serializableIsRefused() {
    assertThat(sql.failure("BEGIN ISOLATION LEVEL SERIALIZABLE").state()).isEqualTo("0A000");
  }

  @Test
  void nowStandsStillInATransaction() {
    sql.run("BEGIN");
    String first = sql.value("SELECT now()");
    assertThat(sql.value("SELECT now() FROM pg_sleep(0.01)")).isEqualTo(first);
    sql.run("COMMIT");
    assertThat(sql.value("SELECT now()")).isNotEqualTo(first);
  }
}
