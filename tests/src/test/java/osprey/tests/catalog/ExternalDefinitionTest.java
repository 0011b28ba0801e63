package osprey.tests.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import osprey.tests.harness.Sql;
import osprey.tests.harness.TestServer;

class ExternalDefinitionTest {
  @AutoClose private final Sql sql = TestServer.shared().sql();
  private final Path file = TestServer.shared().files().resolve(sql.schema() + ".csv");
  private final String source = "LOCATION ('file://" + file + "') FORMAT 'csv' ";

  @BeforeEach
  void writeFile() throws IOException {
    Files.writeString(file, "1,a\nx,b\n3,c\n");
  }

  @Test
  void aLogOutlivesTheTransactionButNotTheTable() {
    String create =
        "CREATE EXTERNAL TABLE t (n int, s text) " + source + "LOG ERRORS SEGMENT REJECT LIMIT 5";
    sql.run(create);
    sql.run("BEGIN; TABLE t; ROLLBACK");
    assertThat(sql.rows("SELECT relname, linenum, rawdata FROM gp_read_error_log('t')"))
        .containsExactly("t|2|x,b");
    assertThat(sql.value("SELECT gp_truncate_error_log('t'), gp_truncate_error_log('u')"))
        .isEqualTo("t|f");
    assertThat(sql.rows("SELECT gp_read_error_log('t')")).isEmpty();
    sql.run("TABLE t; DROP EXTERNAL TABLE t; " + create);
    assertThat(sql.rows("SELECT gp_read_error_log('t')")).isEmpty();
  }

  @Test
  void aPersistentLogOutlivesTheTable() {
    sql.run(
        "CREATE EXTERNAL TABLE t (n int, s text) "
            + source
            + "LOG ERRORS PERSISTENTLY SEGMENT REJECT LIMIT 5");
    sql.run("TABLE t; DROP EXTERNAL TABLE t");
    assertThat(sql.rows("SELECT rawdata FROM gp_read_persistent_error_log('t')"))
        .containsExactly("x,b");
    sql.run("SELECT gp_truncate_persistent_error_log('t')");
    assertThat(sql.rows("SELECT gp_read_persistent_error_log('t')")).isEmpty();
  }

  @Test
  void anErrorTableIsFilledWhetherOrNotItIsCommittedYet() {
    sql.run(
        "BEGIN; CREATE EXTERNAL TABLE t (n int, s text) "
            + source
            + "LOG ERRORS INTO errs SEGMENT REJECT LIMIT 5");
    sql.run("TABLE t; COMMIT");
    sql.run("BEGIN; TABLE t; ROLLBACK");
    assertThat(sql.rows("SELECT linenum, rawdata FROM errs")).containsExactly("2|x,b", "2|x,b");
    assertThat(sql.failure("DROP TABLE errs").state()).isEqualTo("2BP01");
  }

  @Test
  void aForeignTableNeedsAMappingAndShowsNoSecret() {
    String server = sql.schema() + "_server";
    sql.run(
        "CREATE SERVER "
            + server
            + " FOREIGN DATA WRAPPER file_pxf_fdw OPTIONS (config 'default')");
    sql.run(
        "CREATE FOREIGN TABLE t (n text, s text) SERVER %s OPTIONS (resource '%s')"
            .formatted(server, file.getFileName()));
    assertThat(sql.failure("TABLE t").state()).isEqualTo("42704");
    sql.run("CREATE USER MAPPING FOR PUBLIC SERVER " + server);
    assertThat(sql.value("SELECT count(*) FROM t")).isEqualTo("3");
    sql.run(
        "CREATE USER MAPPING FOR CURRENT_USER SERVER "
            + server
            + " OPTIONS (user 'u', pass 'hunter2')");
    assertThat(
            sql.value(
                "SELECT umoptions FROM pg_user_mappings WHERE usename = 'osprey' AND srvname = '"
                    + server
                    + "'"))
        .isEqualTo("{user=u,pass=********}");
    sql.run("DROP SERVER " + server + " CASCADE");
    assertThat(sql.failure("TABLE t").state()).isEqualTo("42P01");
  }

  @Test
  void pgExttableHasTheDefinition() {
    sql.run(
        "CREATE EXTERNAL TABLE t (n int, s text) "
            + source
            + "(DELIMITER ';' HEADER) ENCODING 'latin1' SEGMENT REJECT LIMIT 5 PERCENT");
    assertThat(
            sql.value(
                "SELECT fmttype, fmtopts, rejectlimit, rejectlimittype, logerrors, encoding, writable FROM pg_exttable WHERE reloid = 't'::regclass"))
        .isEqualTo("c|delimiter ';' null '' escape '\"' quote '\"' header|5|p|f|8|f");
  }

  @Test
  void inferredColumnsFollowTheFile() throws IOException {
    Files.writeString(file, "a,b\n1,2\n");
    sql.run("CREATE EXTERNAL TABLE t () " + source + "(HEADER); CREATE VIEW v AS SELECT b FROM t");
    Files.writeString(file, "b,c,a\n20,30,10\n");
    assertThat(sql.rows("SELECT a, c FROM t")).containsExactly("10|30");
    assertThat(sql.rows("TABLE v")).containsExactly("20");
  }

  @Test
  void aSavepointTakesBackStagedFiles() {
    sql.run(
        "CREATE WRITABLE EXTERNAL TABLE t (n int) LOCATION ('file://"
            + file.resolveSibling(sql.schema())
            + "') FORMAT 'csv'");
    sql.run(
        "BEGIN; INSERT INTO t VALUES (1); SAVEPOINT s; INSERT INTO t VALUES (2); ROLLBACK TO s");
    try (Sql other = sql.another()) {
      assertThat(other.rows("TABLE t")).isEmpty();
      sql.run("COMMIT");
      assertThat(other.rows("TABLE t")).containsExactly("1");
    }
  }
}
