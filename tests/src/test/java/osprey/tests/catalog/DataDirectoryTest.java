package osprey.tests.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.sqlite.SQLiteConfig;
import osprey.catalog.store.CatalogFile;
import osprey.catalog.store.Sqlite;
import osprey.connector.file.io.Uris;
import osprey.spi.connector.StagedWrite;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.tests.harness.Sql;
import osprey.tests.harness.TestServer;

class DataDirectoryTest {
  @TempDir private Path directory;

  @Test
  void whatIsCommittedOutlastsARestart() throws IOException {
    try (TestServer server = TestServer.start(directory);
        Sql sql = inPublic(server)) {
      Files.writeString(server.files().resolve("x.csv"), "5\nbad\n");
      sql.run("CREATE TABLE t (a numeric(5,2) NOT NULL DEFAULT 1.5); INSERT INTO t DEFAULT VALUES");
      sql.run(
          "CREATE EXTERNAL TABLE x (a int) LOCATION ('pxf://x.csv?PROFILE=file:csv') FORMAT 'csv' LOG ERRORS SEGMENT REJECT LIMIT 2");
      sql.run("CREATE VIEW v AS TABLE t UNION ALL TABLE x; COMMENT ON VIEW v IS 'both'; TABLE v");
      sql.run("CREATE TEMP TABLE scratch AS SELECT generate_series(1, 10000)");
      sql.run("BEGIN; INSERT INTO t SELECT 0 FROM generate_series(1, 10000)");
    }
    try (TestServer server = TestServer.start(directory);
        Sql sql = inPublic(server)) {
      assertThat(sql.rows("SELECT rawdata FROM gp_read_error_log('x')")).containsExactly("bad");
      assertThat(sql.rows("TABLE v ORDER BY 1")).containsExactly("1.50", "5");
      assertThat(sql.value("SELECT obj_description('v'::regclass)")).isEqualTo("both");
      assertThat(tableFiles()).hasSize(1);
    }
  }

  @Test
  void manySmallInsertsLeaveFewFiles() throws IOException {
    try (TestServer server = TestServer.start(directory);
        Sql sql = server.sql()) {
      sql.run("CREATE TABLE t (n int)");
      for (int n = 1; n <= 100; n++) {
        sql.run("INSERT INTO t VALUES (" + n + ")");
      }
      assertThat(sql.value("SELECT count(*), sum(n) FROM t")).isEqualTo("100|5050");
      assertThat(tableFiles()).hasSizeLessThan(8);
      sql.run("DROP TABLE t");
      assertThat(tableFiles()).isEmpty();
    }
  }

  @Test
  void aStartFinishesOrRemovesWhatACrashLeft() throws IOException {
    TestServer.start(directory).close();
    Path staged = Files.writeString(directory.resolve("files/.staged"), "1\n");
    Path published = directory.resolve("files/part.csv");
    Files.writeString(directory.resolve("catalog/tables/orphan.parquet"), "half a file");
    try (CatalogFile catalog =
        new CatalogFile(directory.resolve("catalog/catalog.db"), List.of())) {
      catalog.commit(
          List.of(),
          catalog.nextOid(),
          List.of(new StagedWrite.StagedFile("default:", Uris.of(staged), Uris.of(published))),
          List.of());
    }
    TestServer.start(directory).close();
    assertThat(published).hasContent("1");
    assertThat(staged).doesNotExist();
    assertThat(tableFiles()).isEmpty();
  }

  /// `create.sql` beside the stored directory says what it holds.
  @Test
  void aStoredDirectoryOfFormatVersion1Opens() throws IOException {
    FileUtils.copyDirectory(new File("src/test/format-1/data"), directory.toFile());
    try (TestServer server = TestServer.start(directory);
        Sql admin = inPublic(server);
        Sql analyst = admin.as("analyst", "analyst")) {
      analyst.run("SET search_path = public");
      assertThat(analyst.rows("TABLE everything ORDER BY 1")).containsExactly("1.50", "5", "7");
      assertThat(analyst.failure("TABLE goals").state()).isEqualTo("42501");
      assertThat(
              analyst.value(
                  "SELECT has_server_privilege('default', 'usage'), current_setting('lock_timeout')"))
          .isEqualTo("t|5s");
      assertThat(admin.rows("SELECT DISTINCT rawdata FROM gp_read_error_log('lake')"))
          .containsExactly("bad");
      assertThat(admin.value("SELECT obj_description('goals'::regclass)")).isEqualTo("by region");
      assertThat(admin.value("INSERT INTO goals DEFAULT VALUES RETURNING *"))
          .isEqualTo("1.50|Prague");
    }
  }

  @Test
  @Timeout(60)
  void aFailedPublicationIsRetriedWithoutARestart() throws IOException, InterruptedException {
    try (TestServer server = TestServer.start(directory);
        Sql sql = server.sql()) {
      Path target = server.files().resolve("out.csv");
      sql.run("BEGIN; COPY (SELECT 1) TO '%s'".formatted(target));
      Path obstacle = Files.createDirectories(target.resolve("obstacle"));
      assertThat(sql.failure("COMMIT").state()).isEqualTo("40003");
      Files.delete(obstacle);
      Files.delete(target);
      while (Files.notExists(target)) {
        Thread.sleep(20);
      }
      assertThat(target).hasContent("1");
    }
  }

  @Test
  void aFullCatalogGives53100AndKeepsWhatItHad() {
    try (Sqlite file =
        new Sqlite(directory.resolve("small.db"), SQLiteConfig.SynchronousMode.FULL)) {
      file.update("CREATE TABLE t AS SELECT 1 AS v");
      file.query("PRAGMA max_page_count = 4", row -> row.getInt(1));
      assertThatThrownBy(
              () -> file.atomically(() -> file.update("UPDATE t SET v = zeroblob(100000)")))
          .isInstanceOfSatisfying(
              OspreyException.class,
              error -> assertThat(error.state()).isEqualTo(SqlState.DISK_FULL));
      file.atomically(() -> file.update("UPDATE t SET v = v + 1"));
      assertThat(file.query("SELECT v FROM t", row -> row.getInt(1))).containsExactly(2);
    }
  }

  @Test
  void aSecondServerIsRefused() {
    try (TestServer server = TestServer.start(directory)) {
      assertThatThrownBy(() -> TestServer.start(server.dataDirectory()))
          .hasMessageContaining("another server is using");
    }
  }

  @Test
  void aLaterFormatIsRefused() {
    TestServer.start(directory).close();
    try (Sqlite catalog =
        new Sqlite(directory.resolve("catalog/catalog.db"), SQLiteConfig.SynchronousMode.OFF)) {
      catalog.update("PRAGMA user_version = 2");
    }
    assertThatThrownBy(() -> TestServer.start(directory)).hasMessageContaining("format version 2");
  }

  @Test
  void aLostCatalogDoesNotCostTheTableFiles() throws IOException {
    try (TestServer server = TestServer.start(directory);
        Sql sql = server.sql()) {
      sql.run("CREATE TABLE t AS SELECT 1");
    }
    Files.delete(directory.resolve("catalog/catalog.db"));
    assertThatThrownBy(() -> TestServer.start(directory)).hasMessageContaining("missing or empty");
    assertThat(tableFiles()).hasSize(1);
  }

  private static Sql inPublic(TestServer server) {
    Sql sql = server.sql();
    sql.run("DROP SCHEMA " + sql.schema() + "; SET search_path = public");
    return sql;
  }

  private List<Path> tableFiles() throws IOException {
    try (Stream<Path> files = Files.list(directory.resolve("catalog/tables"))) {
      return files.toList();
    }
  }
}
