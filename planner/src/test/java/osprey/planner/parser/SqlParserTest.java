package osprey.planner.parser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import osprey.planner.ast.Copy;
import osprey.planner.ast.Definition;
import osprey.planner.ast.Expression;
import osprey.planner.ast.Option;
import osprey.planner.ast.Query;
import osprey.planner.ast.QueryBody;
import osprey.planner.ast.TableElement;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;

class SqlParserTest {
  private static OspreyException failure(String sql) {
    OspreyException failure =
        catchThrowableOfType(OspreyException.class, () -> SqlParser.parse(sql));
    assertThat(failure).as(sql).isNotNull();
    return failure;
  }

  private static <T> T parse(String sql, Class<T> type) {
    return type.cast(Iterables.getOnlyElement(SqlParser.parse(sql)));
  }

  private static String withoutPositions(Object tree) {
    return tree.toString().replaceAll("position=\\d+", "");
  }

  private static List<String> texts(List<Option> options) {
    return options.stream().map(option -> option.name() + option.values()).toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '"',
      textBlock =
          """
      a = 'x'::regclass;            a = ('x'::regclass)
      - a::text;                    - (a::text)
      - a ^ 2;                      (- a) ^ 2
      a ^ b ^ c;                    (a ^ b) ^ c
      a + b * c || d;               (a + (b * c)) || d
      a || b LIKE c || d ESCAPE e;  (a || b) LIKE (c || d) ESCAPE e
      a LIKE b = c IN (1);          (a LIKE b) = (c IN (1))
      NOT a = b IS NULL;            NOT ((a = b) IS NULL)
      a OR b AND NOT c;             a OR (b AND (NOT c))
      a BETWEEN b AND c AND d;      (a BETWEEN b AND c) AND d
      a + b AT TIME ZONE c;         a + (b AT TIME ZONE c)
      @ a + b;                      @ (a + b)
      a<-1;                         a < (-1)
      a = ANY (b) IS TRUE;          (a = ANY (b)) IS TRUE
      """)
  void bindsOperatorsAsPostgresDoes(String bare, String parenthesized) {
    assertThat(withoutPositions(SqlParser.parseExpression(bare)))
        .isEqualTo(withoutPositions(SqlParser.parseExpression(parenthesized)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      SELEC 1                  | 1  | syntax error at or near "SELEC"
      SELECT 1 + FROM t        | 12 | syntax error at or near "FROM"
      SELECT * FROM a JOIN b   | 23 | syntax error at end of input
      SELECT '🦅', a b c       | 17 | syntax error at or near "c"
      SELECT 1 < 2 < 3         | 14 | syntax error at or near "<"
      SELECT 'a                | 8  | unterminated quoted string at or near "'a"
      SELECT $x$ a $y$         | 8  | unterminated dollar-quoted string at or near "$x$ a $y$"
      SELECT 1 /* /* */        | 10 | unterminated /* comment at or near "/* /* */"
      SELECT 12ab              | 8  | trailing junk after numeric literal at or near "12ab"
      """)
  void pointsAtSyntaxErrorsInCharacters(String sql, int position, String message) {
    OspreyException failure = failure(sql);
    assertThat(failure.state()).isEqualTo(SqlState.SYNTAX_ERROR);
    assertThat(failure.getMessage()).isEqualTo(message);
    assertThat(failure.position()).isEqualTo(position);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "CREATE UNIQUE INDEX i ON t (a)",
        "SELECT 1; create or replace function f() returns int as $$ select 1; $$ language sql",
        "GRANT EXECUTE ON FUNCTION f() TO u",
        "GRANT SELECT (a) ON t TO u",
        "ALTER ROLE r IN DATABASE d SET jit = off",
        "CREATE ROLE r CREATEEXTTABLE (type = 'readable')",
        "ALTER DATABASE d SET search_path = s",
        "ALTER DATABASE d WITH ALLOW_CONNECTIONS true",
        "ALTER TABLE t SET WITHOUT CLUSTER",
        "CREATE SCHEMA s CREATE TABLE t (a int)",
        "DELETE FROM t WHERE CURRENT OF c",
        "CREATE TABLE t (a int) PARTITION BY RANGE (a)",
        "ALTER TABLE t ALTER a TYPE text",
        "ALTER TABLE t ADD PRIMARY KEY (a)",
        "CREATE EXTERNAL WEB TABLE t (a int) EXECUTE 'ls' FORMAT 'text'",
        "COPY t FROM PROGRAM 'ls'",
        "INSERT INTO t VALUES (1) ON CONFLICT DO NOTHING",
        "WITH gone AS (DELETE FROM t RETURNING a) TABLE gone",
        "SELECT xmlelement(name a, 1)"
      })
  void refusesWhatOnlyPostgresHas(String sql) {
    assertThat(failure(sql).state()).isEqualTo(SqlState.FEATURE_NOT_SUPPORTED);
  }

  @Test
  void readsAnExternalTableInBothOptionStyles() {
    var table =
        parse(
            """
            CREATE READABLE EXTERNAL TEMP TABLE t (a int, LIKE other) LOCATION ('file:///a', 'file:///b') ON ALL
            FORMAT 'CSV' (HEADER DELIMITER AS E'\\t' NULL '' FORCE NOT NULL a, "B" FILL MISSING FIELDS, date_format = 'DD')
            ENCODING 'LATIN1' LOG ERRORS INTO bad KEEP SEGMENT REJECT LIMIT 5 PERCENT""",
            Definition.CreateExternalTable.class);
    assertThat(table.locations()).containsExactly("file:///a", "file:///b");
    assertThat(table.format()).isEqualTo("csv");
    assertThat(texts(table.formatOptions()))
        .containsExactly(
            "header[]",
            "delimiter[\t]",
            "null[]",
            "force_not_null[a, B]",
            "fill_missing_fields[]",
            "date_format[DD]");
    assertThat(table.encoding()).isEqualTo("LATIN1");
    assertThat(table.rejectLimit())
        .hasToString(
            "RejectLimit[count=5, percent=true, logErrors=true, persistently=false, errorTable=bad]");
    assertThat(
            failure(
                    "CREATE EXTERNAL TABLE t () LOCATION ('x') FORMAT 'text' SEGMENT REJECT LIMIT 1")
                .state())
        .isEqualTo(SqlState.INVALID_PARAMETER_VALUE);
  }

  @Test
  void readsGreenplumsStorageOptions() {
    var create =
        parse(
            "CREATE TABLE t (a int) WITH (appendonly = true, orientation = column) DISTRIBUTED BY (a)",
            Definition.CreateTable.class);
    assertThat(texts(create.table().options()))
        .containsExactly("appendonly[true]", "orientation[column]");
  }

  @Test
  void givesCopysOldOptionsTheirNewNames() {
    assertThat(texts(parse("COPY t TO STDOUT WITH CSV HEADER FORCE QUOTE *", Copy.class).options()))
        .isEqualTo(
            texts(
                parse("COPY t TO STDOUT (FORMAT csv, HEADER, FORCE_QUOTE *)", Copy.class)
                    .options()));
  }

  @Test
  void keepsTheTextOfViewsAndDefaults() {
    assertThat(
            parse("CREATE VIEW v AS SELECT '🦅' /* c */ FROM t ; ", Definition.CreateView.class)
                .query()
                .text())
        .isEqualTo("SELECT '🦅' /* c */ FROM t");
    var column =
        (TableElement.ColumnDefinition)
            parse("CREATE TABLE t (a int DEFAULT 1 + 2 NOT NULL)", Definition.CreateTable.class)
                .elements()
                .getFirst();
    assertThat(column.defaultValue().text()).isEqualTo("1 + 2");
    assertThat(column.notNull()).isTrue();
  }

  @Test
  void takesListsOfAnyLength() {
    int length = 20_000;
    var in = (Expression.InList) SqlParser.parseExpression("a IN (1" + ", 1".repeat(length) + ")");
    assertThat(in.values()).hasSize(length + 1);
    assertThat(
            ((Expression.Or) SqlParser.parseExpression("a" + " OR a = 1".repeat(length)))
                .operands())
        .hasSize(length + 1);
    var union =
        (QueryBody.SetOperation)
            parse("SELECT 1" + " UNION ALL SELECT 1".repeat(length), Query.class).body();
    assertThat(union.operands()).hasSize(length + 1);
  }

  @Test
  void refusesNestingPastTheLimits() {
    int depth = SqlParser.MAX_PARENTHESES;
    assertThat(SqlParser.parse("SELECT " + "(".repeat(depth) + "1" + ")".repeat(depth))).hasSize(1);
    for (String sql :
        List.of(
            "(".repeat(100_000),
            "NOT ".repeat(100_000) + "a",
            "1" + " + 1".repeat(100_000),
            "(SELECT ".repeat(1000),
            "1 FROM a" + " JOIN a ON true".repeat(1000),
            "a" + "::int".repeat(100_000))) {
      assertThat(failure("SELECT " + sql).state()).isEqualTo(SqlState.STATEMENT_TOO_COMPLEX);
    }
  }

  @Test
  void decodesAnyQuotedText() {
    var random = new Random(1);
    int[] alphabet = "a'\"\\$-\n é🦅".codePoints().toArray();
    for (int round = 0; round < 500; round++) {
      String text =
          random
              .ints(random.nextInt(12), 0, alphabet.length)
              .mapToObj(i -> Character.toString(alphabet[i]))
              .collect(Collectors.joining());
      String doubled = text.replace("'", "''");
      for (String literal :
          List.of(
              "'" + doubled + "'",
              "E'" + doubled.replace("\\", "\\\\") + "'",
              "U&'" + doubled.replace("\\", "\\005C") + "'",
              "$tag$" + text + "$tag$",
              "'' -- it's\n'" + doubled + "'")) {
        assertThat(((Expression.Literal) SqlParser.parseExpression(literal)).text())
            .as(literal)
            .isEqualTo(text);
      }
    }
  }

  @Test
  void failsOnlyWithSqlErrorsWhenTokensAreShuffled() {
    List<String> tokens =
        SqlParser.tokens(
            """
            WITH w(a) AS (VALUES (1)) SELECT DISTINCT x.*, sum(a) FILTER (WHERE a IN (1, $1)) OVER (ORDER BY a ROWS 1 PRECEDING),
            CASE WHEN a[1:2] LIKE E'x' ESCAPE '!' THEN interval '1' day ELSE substring(a FROM 2)::numeric(4, 1)[] END
            FROM w x LEFT JOIN LATERAL f(a) AS y(b int) ON true GROUP BY ROLLUP (a) ORDER BY 1 LIMIT 1""");
    var random = new Random(2);
    for (int round = 0; round < 500; round++) {
      List<String> changed = new ArrayList<>(tokens.subList(0, tokens.size() - 1));
      changed.set(
          random.nextInt(changed.size()),
          random.nextBoolean() ? "" : changed.get(random.nextInt(changed.size())));
      String sql = String.join(" ", changed);
      try {
        assertThat(SqlParser.parse(sql)).hasSize(1);
      } catch (OspreyException failure) {
        assertThat(failure.position()).as(sql).isBetween(1, sql.length() + 1);
      }
    }
  }
}
