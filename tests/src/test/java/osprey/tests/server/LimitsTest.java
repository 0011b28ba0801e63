package osprey.tests.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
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
    String sums =
        IntStream.range(0, 25).mapToObj("sum(n + %d)"::formatted).collect(Collectors.joining(", "));
    String keys =
        IntStream.range(0, 12).mapToObj("n + %d"::formatted).collect(Collectors.joining(", "));
    assertThat(
            refusal(
                "SELECT %s FROM generate_series(1, 3) n GROUP BY CUBE (%s)".formatted(sums, keys)))
        .isEqualTo("54001");
  }

  @Test
  void values() {
    assertThat(refusal("SELECT repeat('xx', 1 << 29)")).isEqualTo("54000");
    assertThat(refusal("SELECT '{{{{{{{1}}}}}}}'::int[]")).isEqualTo("54000");
    assertThat(refusal("SELECT repeat('[', 100000)::jsonb")).isEqualTo("54001");
    assertThat(
            refusal(
                "SELECT set_config('my.s' || n, repeat('x', 2000), false) FROM generate_series(1, 600) n"))
        .isEqualTo("54000");
    assertThat(refusal("SELECT normalize(repeat(chr(769), 1001))")).isEqualTo("54000");
    assertThat(refusal("SELECT to_number(repeat('9', 500000), repeat('9', 500000))"))
        .isEqualTo("22003");
  }

  @Test
  void whatDoublesWithEachLevel() {
    assertThat(refusal("SELECT ROW(r, r) r FROM (".repeat(40) + "SELECT 1 r" + ") t".repeat(40)))
        .isEqualTo("54011");
    String chain =
        IntStream.range(0, 40)
            .mapToObj(
                level ->
                    ", w%d AS NOT MATERIALIZED (TABLE w%2$d UNION TABLE w%2$d)"
                        .formatted(level + 1, level))
            .collect(Collectors.joining());
    assertThat(sql.rows("WITH w0 AS (SELECT 7)" + chain + " TABLE w40")).containsExactly("7");
  }

  @Test
  void longPatternsTakeLinearTime() {
    assertThat(
            sql.value(
                "SELECT strpos(repeat('a', 20000000), repeat('a', 1000000) || 'b' || repeat('a', 1000000)), 'a' ~ repeat('a', 500000)"))
        .isEqualTo("0|f");
    assertThat(refusal("SELECT 'a' ~ repeat('[[:', 200000)")).isEqualTo("2201B");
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
