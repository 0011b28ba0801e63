package osprey.tests.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import osprey.tests.harness.ServerProcess;
import osprey.tests.harness.Sql;
import osprey.tests.harness.TestServer;

/// A data directory on a file system of 8 MB, mounted in a namespace of the test's own.
@EnabledOnOs(OS.LINUX)
class FullDiskTest {
  private static final int DISK_BYTES = 8 << 20;
  private static final String TOO_MUCH =
      "SELECT n, md5(n::text) FROM generate_series(1, 2000000) n";
  private static final String COUNTS =
      "SELECT (SELECT sum(n) FROM kept), (SELECT sum(n) FROM lake)";

  @TempDir private Path folder;
  private Path disk;

  /// Keeps the namespace while servers come and go.
  private Process holder;

  @BeforeEach
  void mount() throws IOException {
    disk = Files.createDirectory(folder.resolve("disk"));
    String script =
        "mount -t tmpfs -o size=%d tmpfs \"$0\" && echo mounted && exec cat".formatted(DISK_BYTES);
    holder =
        new ProcessBuilder(
                "unshare", "--map-root-user", "--mount", "sh", "-c", script, disk.toString())
            .start();
    assumeTrue(
        "mounted".equals(holder.inputReader().readLine()), "user namespaces are not allowed");
  }

  @AfterEach
  void unmount() {
    holder.destroy();
  }

  @Test
  void eachWriteFailsWith53100AndNothingIsLost() throws IOException {
    Path filler = Path.of("/proc/" + holder.pid() + "/root" + disk, "filler");
    try (ServerProcess server = start();
        Sql sql = server.sql(TestServer.USER)) {
      sql.run(
          """
          CREATE TABLE kept AS SELECT n, md5(n::text) FROM generate_series(1, 100) n;
          CREATE WRITABLE EXTERNAL TABLE lake (LIKE kept) LOCATION ('pxf://lake?PROFILE=file:csv') FORMAT 'csv';
          INSERT INTO lake TABLE kept
          """);
      assertFull(
          sql,
          "INSERT INTO kept " + TOO_MUCH,
          "INSERT INTO lake " + TOO_MUCH,
          "COPY (%s) TO '%s/files/all.parquet'".formatted(TOO_MUCH, disk),
          "SET work_mem = '1MB'; SELECT count(*) FROM (%s ORDER BY 2 OFFSET 1) t"
              .formatted(TOO_MUCH));
      // The failures have given their space back.
      Files.write(filler, new byte[DISK_BYTES / 2]);

      sql.run("BEGIN; DELETE FROM kept WHERE n > 50; INSERT INTO lake VALUES (1, 'x')");
      fill(filler);
      assertFull(sql, "COMMIT");
      fill(filler);
      assertFull(
          sql,
          "UPDATE kept SET n = 0",
          "CREATE TABLE more (n int)",
          "INSERT INTO lake VALUES (1, 'x')");
      assertThat(sql.value(COUNTS)).isEqualTo("5050|5050");
    }
    fill(filler);
    try (ServerProcess server = start();
        Sql sql = server.sql(TestServer.USER)) {
      assertThat(sql.value(COUNTS)).isEqualTo("5050|5050");
      Files.delete(filler);
      sql.run("INSERT INTO kept VALUES (1, 'x'); INSERT INTO lake VALUES (2, 'y')");
      assertThat(sql.value(COUNTS)).isEqualTo("5051|5052");
    }
  }

  private ServerProcess start() throws IOException {
    List<String> entering =
        List.of(
            "nsenter", "--target=" + holder.pid(), "--user", "--mount", "--preserve-credentials");
    return new ServerProcess(entering, disk, List.of());
  }

  private static void fill(Path filler) {
    assertThatIOException().isThrownBy(() -> Files.write(filler, new byte[DISK_BYTES]));
  }

  private static void assertFull(Sql sql, String... statements) {
    for (String statement : statements) {
      assertThat(sql.failure(statement)).as(statement).hasMessageStartingWith("53100");
    }
  }
}
