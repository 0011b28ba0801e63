package osprey.tests.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.google.common.io.Resources;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.StringJoiner;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.postgresql.PGResultSetMetaData;
import org.postgresql.util.PSQLException;
import osprey.tests.harness.Sql;
import osprey.tests.harness.TestServer;

/// What the binder tells a client beyond rows, which the SQL scripts cannot show.
class BindingTest {
  @AutoClose private final Sql sql = TestServer.shared().sql();

  @BeforeEach
  void createTable() {
    sql.run("CREATE TABLE t (id bigint NOT NULL, name varchar(8), day date, price numeric(6,2))");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      SELECT ?, ? + 1, ?::date                                | text int4 date
      SELECT 1 FROM t WHERE id = ? AND name LIKE ? LIMIT ?    | int8 text int8
      SELECT 1 FROM t WHERE id = ANY (?) OR day IN (?, ?)     | _int8 date date
      SELECT coalesce(?, price), CASE WHEN ? THEN 1 END FROM t | numeric bool
      SELECT 1 FROM t WHERE (id, day) > (?, ?)                | int8 date
      SELECT day FROM t UNION SELECT ?                        | date
      INSERT INTO t VALUES (?, ?), (?, DEFAULT)               | int8 varchar int8
      INSERT INTO t (day) SELECT ?                            | date
      UPDATE t SET price = ? WHERE day BETWEEN ? AND ?        | numeric date date
      """)
  void infersParameterTypes(String text, String expected) throws SQLException {
    try (PreparedStatement statement = sql.connection().prepareStatement(text)) {
      ParameterMetaData parameters = statement.getParameterMetaData();
      var types = new StringJoiner(" ");
      for (int i = 1; i <= parameters.getParameterCount(); i++) {
        types.add(parameters.getParameterTypeName(i));
      }
      assertThat(types).hasToString(expected);
    }
  }

  /// The caret stands before the character that the error must point at.
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      SELECT id, ^nmae FROM t                    | column "nmae" does not exist
      SELECT * FROM t JOIN ^missing ON true      | relation "missing" does not exist
      SELECT ^t.id FROM t a                      | invalid reference to FROM-clause entry for table "t"
      SELECT 1 FROM t WHERE day ^= id            | operator does not exist: date = bigint
      SELECT 1 + ^lower(id) FROM t               | function lower(bigint) does not exist
      SELECT 1 FROM t WHERE id = ^'x'            | invalid input syntax for type bigint: "x"
      SELECT 1 FROM t WHERE ^id + 1              | argument of WHERE must be type boolean, not type bigint
      SELECT id, 1 + ^price FROM t GROUP BY id   | column "t.price" must appear in the GROUP BY clause or be used in an aggregate function
      INSERT INTO t (id, day) VALUES (1, ^2 + 3) | column "day" is of type date but expression is of type integer
      """)
  void pointsAtTheFault(String marked, String message) throws SQLException {
    try (Statement statement = sql.connection().createStatement()) {
      var error =
          catchThrowableOfType(
                  PSQLException.class, () -> statement.execute(marked.replace("^", "")))
              .getServerErrorMessage();
      assertThat(error.getMessage()).isEqualTo(message);
      assertThat(error.getPosition()).isEqualTo(marked.indexOf('^') + 1);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      SELECT 1 / 0 FROM t                               | 22012
      SELECT CASE WHEN id < 0 THEN 1 / 0 END FROM t     | 22012
      SELECT (SELECT 32767::int2 + 1::int2 FROM t)      | 22003
      SELECT to_tsvector(name) FROM t                   | 0A000
      SELECT pg_catalog.pg_advisory_lock(id) FROM t     | 0A000
      SELECT to_nothing(name) FROM t                    | 42883
      """)
  void failsWithoutReadingARow(String text, String state) {
    assertThat(sql.failure(text).state()).isEqualTo(state);
  }

  @Test
  void refusesAQueryOfTooManyTokens() {
    assertThat(sql.failure("SELECT " + "1,".repeat(1_000_000) + "1").state()).isEqualTo("54000");
  }

  @Test
  void aFailingConstantThatNothingReadsIsHarmless() {
    assertThat(sql.value("SELECT count(*), EXISTS (SELECT 1 / 0) FROM (SELECT 1 / 0 FROM t) s"))
        .isEqualTo("0|t");
  }

  @Test
  void listsOnlyAbsentFunctionsAsMissing() throws IOException {
    String missing =
        Resources.toString(
            Resources.getResource("osprey/planner/binder/typing/missing-functions.txt"),
            StandardCharsets.UTF_8);
    assertThat(sql.rows("SELECT DISTINCT proname FROM pg_proc"))
        .doesNotContainAnyElementsOf(List.of(missing.split("\\n", 2)[1].split("\\s", -1)));
  }

  @Test
  void eachTransactionHasALargerNumber() {
    long first = Long.parseLong(sql.value("SELECT txid_current()"));
    assertThat(Long.parseLong(sql.value("SELECT txid_current()"))).isGreaterThan(first);
  }

  @Test
  void keepsModifiersAndOriginsThroughSubqueries() throws SQLException {
    try (PreparedStatement statement =
        sql.connection()
            .prepareStatement(
                "WITH w AS (SELECT name AS n, price FROM t ORDER BY id) SELECT n, coalesce(price, price), price + 1 FROM (TABLE w) s")) {
      ResultSetMetaData columns = statement.getMetaData();
      assertThat(((PGResultSetMetaData) columns).getBaseColumnName(1)).isEqualTo("name");
      assertThat(columns.getTableName(1)).isEqualTo("t");
      assertThat(columns.getPrecision(1)).isEqualTo(8);
      assertThat(columns.getScale(2)).isEqualTo(2);
      assertThat(columns.getTableName(3)).isEmpty();
    }
  }

  @Test
  void forUpdateKeepsOtherWritersOutUntilCommit() {
    sql.run("INSERT INTO t VALUES (1)");
    try (Sql other = sql.another()) {
      other.run("SET lock_timeout = 50");
      sql.run("BEGIN");
      assertThat(sql.rows("SELECT * FROM (SELECT id FROM t) s FOR UPDATE")).containsExactly("1");
      assertThat(other.failure("UPDATE t SET id = 2").state()).isEqualTo("55P03");
      assertThat(other.rows("SELECT id FROM t")).containsExactly("1");
      sql.run("COMMIT");
      assertThat(other.run("UPDATE t SET id = 2")).isEqualTo(1);
    }
  }

  @Test
  void repeatsASampleWithTheSameSeed() {
    sql.run("INSERT INTO t SELECT generate_series(1, 2000)");
    String query = "SELECT id FROM t TABLESAMPLE BERNOULLI (25) REPEATABLE (%d) ORDER BY id";
    assertThat(sql.rows(query.formatted(1)))
        .hasSizeBetween(400, 600)
        .isEqualTo(sql.rows(query.formatted(1)))
        .isNotEqualTo(sql.rows(query.formatted(2)));
  }

  @Test
  void refusesViewsThatExpandWithoutEnd() {
    sql.run("CREATE VIEW a AS SELECT 1 AS n; CREATE VIEW b AS TABLE a");
    assertThat(sql.failure("CREATE OR REPLACE VIEW a AS TABLE b; TABLE a").state())
        .isEqualTo("42P17");
  }
}
