package osprey.tests.wire;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import osprey.tests.harness.Sql;
import osprey.tests.harness.TestServer;

/// Sends damaged messages and mangled SQL, none of which may give XX000 or silence. `-Dosprey.seed`
/// and `-Dosprey.fuzz.trials` choose other or more of them.
class FuzzTest {
  private static final long SEED = Long.getLong("osprey.seed", 1);
  private static final int TRIALS = Integer.getInteger("osprey.fuzz.trials", 250);
  private static final int STATEMENTS_PER_TRIAL = 8;
  private static final Pattern TOKEN = Pattern.compile("'[^']*'|\\w+|[:<>=|-]+|\\S");

  /// No statement names a location, and none of their words can end a session.
  private static final List<String> STATEMENTS =
      List.of(
          "SELECT a, count(*) FILTER (WHERE n > 1), sum(DISTINCT n) FROM t GROUP BY ROLLUP (a, d) HAVING max(n) > 0 ORDER BY 1 DESC NULLS LAST LIMIT 2",
          "SELECT rank() OVER (PARTITION BY a ORDER BY n ROWS BETWEEN 1 PRECEDING AND CURRENT ROW), lag(n, 1) OVER w FROM t WINDOW w AS (ORDER BY d)",
          "WITH r (i) AS (SELECT 1 UNION ALL SELECT n FROM t) SELECT * FROM r FULL JOIN t ON i = n EXCEPT SELECT 1, * FROM t",
          "SELECT CASE WHEN n IN (1, NULL) THEN a::text ELSE coalesce(a, '') END, ARRAY[n, 2], l[1:2], ROW(a, n), j -> 'k' FROM t",
          "SELECT * FROM t, LATERAL unnest(l) WITH ORDINALITY u (x, y) WHERE EXISTS (SELECT FROM t s WHERE s.n = t.n) OR n = ANY (SELECT x)",
          "SELECT extract(year FROM d), d + interval '1 day', substring(a FROM 1 FOR 2), CAST(n AS numeric(5, 2)), a LIKE 'x%' FROM t",
          "SELECT DISTINCT ON (a) (SELECT max(n) FROM t s WHERE s.a = t.a), string_agg(a, ',' ORDER BY n) FROM t GROUP BY a",
          "VALUES (1, 'a'), (2.5, NULL) ORDER BY 1 OFFSET 1",
          "INSERT INTO t (a, n) VALUES ('z', DEFAULT) RETURNING *",
          "UPDATE t SET (a, n) = (SELECT 'y', 2) FROM t s WHERE s.n = t.n RETURNING t.n",
          "DELETE FROM t USING t s WHERE s.n BETWEEN 1 AND 2",
          "CREATE TABLE u (a int NOT NULL DEFAULT 1, b varchar(3)[], LIKE t)",
          "CREATE OR REPLACE VIEW v (x) AS SELECT n FROM t",
          "ALTER TABLE t ADD COLUMN z int DEFAULT 1, DROP COLUMN a, OWNER TO someone",
          "EXPLAIN (VERBOSE, FORMAT json) SELECT * FROM t WHERE n IS NOT DISTINCT FROM 1",
          "DECLARE c SCROLL CURSOR FOR TABLE t ; FETCH ABSOLUTE 1 FROM c",
          "CREATE ROLE other LOGIN PASSWORD 'p' VALID UNTIL 'infinity' IN ROLE someone ; DROP ROLE other",
          "GRANT SELECT, UPDATE ON t TO someone WITH GRANT OPTION ; REVOKE ALL ON SCHEMA public FROM PUBLIC CASCADE",
          "REASSIGN OWNED BY someone TO CURRENT_USER ; DROP OWNED BY someone");

  private static TestServer server;
  private final Random random = new Random(SEED);

  @BeforeAll
  static void start(@TempDir Path directory) {
    server = TestServer.start(directory, "--auth", "trust");
    try (Sql sql = server.sql()) {
      sql.run(
          """
          CREATE ROLE someone;
          CREATE TABLE public.t (a text, n int, d date, l int[], j jsonb);
          INSERT INTO public.t VALUES ('x', 1, '2020-01-01', '{1,2}', '{"k": 1}'), (NULL, 2, NULL, NULL, NULL)
          """);
    }
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @Test
  void mangledStatementsGiveResultsOrOrdinaryErrors() throws IOException {
    List<String> faulty = new ArrayList<>();
    int accepted = 0;
    try (RawClient client = new RawClient(server.port())) {
      client.sendUntyped(RawClient.PROTOCOL_3_0, "user", "osprey", "").read();
      for (int trial = 0; trial < TRIALS * STATEMENTS_PER_TRIAL; trial++) {
        String sql = mangle();
        String answer = client.send('Q', "BEGIN; " + sql).read();
        assertThat(answer).as(sql).endsWith("Z");
        if (answer.contains("XX000")) {
          faulty.add(sql);
        }
        accepted += answer.contains("E(") ? 0 : 1;
        client.send('Q', "ROLLBACK").read();
      }
    }
    assertThat(faulty).isEmpty();
    assertThat(accepted).isPositive();
  }

  @Test
  void damagedConversationsEndInOrdinaryErrors() throws IOException {
    short one = 1;
    List<byte[]> conversation =
        List.of(
            frame(
                RawClient.fields(
                    RawClient.PROTOCOL_3_0, "user", "osprey", "options", "-c DateStyle=ISO", "")),
            message('Q', "BEGIN"),
            message('P', "s", "SELECT $1, a FROM t", one, 1007),
            message('B', "p", "s", one, one, one, 28, 1, 0, 23, 1, 1, 4, 7, one, one),
            message('D', 'P', "p"),
            message('E', "p", 1),
            message('C', 'S', "s"),
            message('S'),
            message('Q', "COPY t (n) FROM STDIN (FORMAT binary)"),
            message(
                'd',
                "PGCOPY\n".getBytes(StandardCharsets.UTF_8),
                '\377',
                '\r',
                '\n',
                '\0',
                0,
                0,
                one,
                4,
                7,
                (short) -1),
            message('c'));
    byte[] whole = RawClient.fields(conversation.toArray());
    assertThat(converse(whole)).isEqualTo("RKZCZ12TDs3ZGCZ.");
    for (int trial = 0; trial < TRIALS; trial++) {
      byte[] damaged = whole.clone();
      for (int count = 1 + random.nextInt(3); count > 0; count--) {
        damaged[random.nextInt(damaged.length)] =
            (byte) (random.nextBoolean() ? random.nextInt() : random.nextInt(-1, 3));
      }
      assertThat(converse(damaged)).as(HexFormat.of().formatHex(damaged)).doesNotContain("XX000");
    }
  }

  /// All that the server answers before it closes the connection.
  private static String converse(byte[] bytes) throws IOException {
    try (RawClient client = new RawClient(server.port())) {
      return client.sendBytes(bytes).finishSending().readThrough('\0');
    }
  }

  private static byte[] frame(byte[] body) throws IOException {
    return RawClient.fields(body.length + Integer.BYTES, body);
  }

  private static byte[] message(char type, Object... fields) throws IOException {
    return RawClient.fields(type, frame(RawClient.fields(fields)));
  }

  /// Most changes put a word for a word, which often passes the parser and so reaches the binder.
  private String mangle() {
    List<String> tokens = anyTokens();
    for (int count = 1 + random.nextInt(2); count > 0; count--) {
      int at = random.nextInt(tokens.size());
      List<String> donor = random.nextBoolean() ? anyTokens() : List.copyOf(tokens);
      int from = random.nextInt(donor.size());
      switch (random.nextInt(6)) {
        case 0 -> tokens.remove(at);
        case 1 -> tokens.addAll(at, donor.subList(from, Math.min(donor.size(), from + 4)));
        default -> {
          List<String> alike =
              donor.stream().filter(token -> shape(token) == shape(tokens.get(at))).toList();
          tokens.set(at, alike.isEmpty() ? "NULL" : alike.get(random.nextInt(alike.size())));
        }
      }
    }
    return String.join(" ", tokens);
  }

  /// Tells keywords, symbols and operands apart.
  private static int shape(String token) {
    char first = token.charAt(0);
    return Character.isUpperCase(first)
        ? 0
        : Character.isLetterOrDigit(first) || first == '\'' ? 1 : 2;
  }

  private List<String> anyTokens() {
    return new ArrayList<>(
        TOKEN
            .matcher(STATEMENTS.get(random.nextInt(STATEMENTS.size())))
            .results()
            .map(MatchResult::group)
            .toList());
  }
}
