package osprey.tests.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import osprey.tests.harness.Sql;
import osprey.tests.harness.TestServer;

/// The limits of the manual's page, one past each.
class LimitsTest {
  @AutoClose private final Sql sql = TestServer.shared().sql();

  private String refusal(String statement) {
    return sql.failure(statement).state();
  }

  @Test
  void statements() {
    assertThat(refusal("SELECT " + "(".repeat(100_000) + "1" + ")".repeat(100_000)))
        .isEqualTo("54001");
    assertThat(refusal("SELECT 1" + " + 1".repeat(5000))).isEqualTo("54001");
    assertThat(refusal("SELECT 1" + ", 1".repeat(1664))).isEqualTo("54011");
  }

  @Test
  void values() {
    assertThat(refusal("SELECT repeat('xx', 1 << 29)")).isEqualTo("54000");
    assertThat(refusal("SELECT '{{{{{{{1}}}}}}}'::int[]")).isEqualTo("54000");
    assertThat(refusal("SELECT repeat('[', 100000)::jsonb")).isEqualTo("54001");
  }

  @Test
  void aSmallFileThatExpandsToAnEndlessLine() throws IOException {
    Path file = TestServer.shared().files().resolve(sql.schema() + ".csv.gz");
    byte[] megabyte = "x".repeat(1 << 20).getBytes(StandardCharsets.US_ASCII);
    ByteArrayOutputStream member = new ByteArrayOutputStream();
    try (GZIPOutputStream gzip = new GZIPOutputStream(member)) {
      gzip.write(megabyte);
    }
    try (OutputStream out = Files.newOutputStream(file)) {
      for (int i = 0; i < 2000; i++) {
        member.writeTo(out);
      }
    }
    sql.run(
        "CREATE EXTERNAL TABLE t (line text) LOCATION ('file://%s') FORMAT 'csv'".formatted(file));
    assertThat(sql.failure("TABLE t").getMessage())
        .contains("22P04", file.getFileName().toString());
  }
}
