package osprey.tests.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import osprey.tests.harness.ServerProcess;
import osprey.tests.harness.Sql;
import osprey.tests.harness.SqlFailure;
import osprey.tests.harness.TestServer;

/// A server that ends if its heap ever runs out, since Java would then fail a thread at random.
@Timeout(120)
class SmallHeapTest {
  private static final String BYSTANDER =
      "SELECT count(DISTINCT n::text) FROM generate_series(1, 100000) n";

  @TempDir private static Path folder;
  private static ServerProcess server;

  @AutoClose private final Sql greedy = server.sql(TestServer.USER);
  @AutoClose private final Sql modest = server.sql(TestServer.USER);

  @BeforeAll
  static void start() throws IOException {
    server =
        new ServerProcess(
            folder.resolve("data"),
            List.of("-Xmx320m", "-Xms320m", "-Xmn80m", "-XX:+ExitOnOutOfMemoryError"));
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT length(repeat('x', 900000000))",
        "SELECT max(repeat('x', 1000000) || n) FROM generate_series(1, 3000) n",
        "SELECT length(string_agg(md5(n::text), ',')) FROM generate_series(1, 50000000) n",
        "SELECT cardinality(array_agg(n::text)) FROM generate_series(1, 50000000) n",
        "SELECT length(jsonb_agg(n)::text) FROM generate_series(1, 50000000) n",
        "SELECT max(s) FROM (SELECT string_agg(n::text, ',') OVER (ORDER BY n) s FROM generate_series(1, 300000) n) t",
        "SELECT max(cardinality(s)) FROM (SELECT array_agg(n) OVER (ORDER BY n) s FROM generate_series(1, 300000) n) t",
        "SELECT cardinality(string_to_array(repeat('a,', 10000000), ','))",
        "SELECT max(cardinality(string_to_array(repeat('a,', 4000) || n, ','))) FROM generate_series(1, 3000) n",
        "SELECT count(*) FROM regexp_split_to_table(repeat('a,', 10000000), ',')",
        "SELECT cardinality(parse_ident(repeat('a.', 10000000) || 'a'))",
        "SELECT cardinality(('{' || repeat('a,', 10000000) || 'a}')::text[])",
        "SELECT cardinality(array_positions(array_fill(1, ARRAY[30000000]), 1))",
        "SELECT jsonb_array_length(('[' || repeat('{},', 7000000) || '1]')::jsonb)",
        "SELECT count(*) FROM json_array_elements(('[' || repeat('1,', 10000000) || '1]')::json)",
        "SELECT count(*) FROM jsonb_path_query((repeat('[', 900) || repeat(']', 900))::jsonb, '$.**.**.**.**')",
        "WITH RECURSIVE r (j) AS (SELECT '[]'::jsonb UNION ALL SELECT jsonb_build_array(j, j) FROM r) SELECT count(*) FROM r",
        "WITH RECURSIVE r (s) AS (SELECT 'x' UNION ALL SELECT s || s FROM r) SELECT count(*) FROM r",
        "WITH RECURSIVE r (n) AS (SELECT 1 UNION ALL SELECT n FROM r, generate_series(1, 10)) SELECT count(*) FROM r",
        "SELECT to_char(1, repeat('9', 20000000))",
        "SELECT 'a' LIKE repeat('%a', 10000000)"
      })
  void aQueryThatCannotFitFailsAlone(String query) {
    assertFailsAlone(query);
  }

  @Test
  void soDoesAStatementWhoseTreeCannotFit() {
    assertFailsAlone("VALUES (1)" + ", (1)".repeat(490_000));
  }

  @Test
  void soDoesAPlanWithTooManyParts() {
    String rows = " FROM generate_series(1, 3000) n";
    assertFailsAlone(
        "SELECT count(*)"
            + rows
            + " WHERE false"
            + IntStream.range(0, 30_000)
                .mapToObj(" OR n + %d < 0"::formatted)
                .collect(Collectors.joining()));
    assertFailsAlone(
        "SELECT 1, 1" + (" UNION ALL SELECT n % 7, count(*)" + rows + " GROUP BY 1").repeat(8000));
  }

  /// `%d` counts the statements, which the session sends until it is refused.
  @ParameterizedTest
  @ValueSource(
      strings = {
        "PREPARE p%d AS SELECT 1 IN (LIST)",
        "DECLARE c%d CURSOR WITH HOLD FOR SELECT n::text FROM generate_series(1, 9000) n; FETCH c%1$d",
        "CREATE TEMP VIEW v%d AS SELECT 'LIST LIST LIST LIST LIST LIST LIST LIST'"
      })
  void soDoesASessionThatKeepsAddingToWhatItHolds(String template) {
    String statement =
        template.replace("LIST", "1" + ", 1".repeat(template.contains("VIEW") ? 100_000 : 2000));
    assertThatThrownBy(
            () ->
                IntStream.range(0, 100_000)
                    .forEach(count -> greedy.run(statement.formatted(count))))
        .hasMessageStartingWith("53200");
    assertThat(modest.value(BYSTANDER)).isEqualTo("100000");
    greedy.run("DISCARD ALL");
  }

  @Test
  void plansDoNotKeepLargeConstants() {
    for (int round = 0; round < 40; round++) {
      assertThat(
              greedy.value(
                  "SELECT strpos(repeat('x', 10000000) || %d, n::text) FROM generate_series(-1, -1) n"
                      .formatted(round)))
          .isEqualTo("0");
    }
  }

  @Test
  void wideRowsAreWrittenAndRankedAFewAtATime() throws IOException {

    Path files = folder.resolve("data/files");
    try (BufferedWriter csv = Files.newBufferedWriter(files.resolve("wide.csv"))) {
      for (int row = 300; row > 0; row--) {
        csv.write("%d,%s\n".formatted(row, "%04d".formatted(row).repeat(250_000)));
      }
    }
    greedy.run(
        "CREATE EXTERNAL TABLE wide (n int, document text) LOCATION ('pxf://wide.csv?PROFILE=file:csv') FORMAT 'csv'");
    assertThat(
            greedy.rows("SELECT left(document, 4) FROM (TABLE wide ORDER BY document LIMIT 2) t"))
        .containsExactly("0001", "0002");
    for (String format : List.of("orc", "parquet", "avro")) {
      Path file = files.resolve("wide." + format);
      greedy.run("COPY wide TO '%s'".formatted(file));
      assertThat(
              greedy.value(
                  "SELECT sum(n), sum(octet_length(document)) FROM read_%s('%s')"
                      .formatted(format, file)))
          .isEqualTo("45150|300000000");
    }
  }

  private void assertFailsAlone(String query) {
    CompletableFuture<SqlFailure> failure =
        CompletableFuture.supplyAsync(() -> greedy.failure(query), Thread::startVirtualThread);
    do {
      assertThat(modest.value(BYSTANDER)).isEqualTo("100000");
    } while (!failure.isDone());
    assertThat(failure.join().state()).as(server.log()).isEqualTo("53200");
  }
}
