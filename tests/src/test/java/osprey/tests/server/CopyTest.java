package osprey.tests.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyManager;
import osprey.tests.harness.Psql;
import osprey.tests.harness.Sql;
import osprey.tests.harness.TestServer;

class CopyTest {
  private static final String SOURCE =
      """
      SELECT n, (ARRAY['', NULL, E'a,"b"\\t\\\\\\n', '€', '\\N'])[n % 5 + 1] AS note, n / 8.0 AS amount
      FROM generate_series(1, 5000) n""";

  @AutoClose private final Sql sql = TestServer.shared().sql();
  private CopyManager copies;

  @BeforeEach
  void createTable() throws SQLException {
    copies = sql.connection().unwrap(PGConnection.class).getCopyAPI();
    sql.run("CREATE TABLE t (n int NOT NULL, note text DEFAULT 'none', amount numeric)");
  }

  private byte[] copyOut(String statement) throws SQLException, IOException {
    ByteArrayOutputStream data = new ByteArrayOutputStream();
    copies.copyOut(statement, data);
    return data.toByteArray();
  }

  private long copyIn(String statement, String data) throws SQLException, IOException {
    return copies.copyIn(
        statement, new ByteArrayInputStream(data.getBytes(StandardCharsets.UTF_8)));
  }

  private void assertHoldsTheSource() {
    assertThat(sql.rows("TABLE t ORDER BY n")).isEqualTo(sql.rows(SOURCE + " ORDER BY n"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "CSV HEADER",
        "(FORMAT csv, DELIMITER ';', NULL 'nil', QUOTE '''')",
        "(ENCODING 'WIN1252')",
        "BINARY"
      })
  void whatGoesOutComesBackIn(String options) throws SQLException, IOException {
    byte[] data = copyOut("COPY (%s) TO STDOUT %s".formatted(SOURCE, options));
    int messageSize = 7;
    assertThat(
            copies.copyIn(
                "COPY t FROM STDIN " + options, new ByteArrayInputStream(data), messageSize))
        .isEqualTo(5000);
    assertHoldsTheSource();
  }

  @Test
  void columnsLeftOutTakeTheirDefaults() throws SQLException, IOException {
    copyIn("COPY t (amount, n) FROM STDIN", "1.50\t1\n\\N\t2\n");
    assertThat(sql.rows("TABLE t ORDER BY n")).containsExactly("1|none|1.50", "2|none|NULL");
  }

  @Test
  void aBadRowNamesItsPlaceAndLoadsNothing() {
    SQLException error =
        catchThrowableOfType(
            SQLException.class, () -> copyIn("COPY t (n) FROM STDIN", "1\nx\n3\n"));
    assertThat(error.getSQLState()).isEqualTo("22P02");
    assertThat(error.getMessage()).contains("line 2", "column n");
    assertThat(sql.rows("TABLE t")).isEmpty();
  }

  @Test
  void aRejectLimitSkipsBadRows() throws SQLException, IOException {
    assertThat(copyIn("COPY t (n) FROM STDIN SEGMENT REJECT LIMIT 2", "1\nx\n3\n")).isEqualTo(2);
  }

  @Test
  void rejectedRowsGoToAnErrorTable() throws SQLException, IOException {
    copyIn("COPY t (n) FROM STDIN LOG ERRORS INTO rejects SEGMENT REJECT LIMIT 5", "1\nx\n3\n");
    assertThat(sql.rows("SELECT linenum, rawdata FROM rejects")).containsExactly("2|x");
  }

  @Test
  void onErrorSkipsBadValuesButNotBadLines() throws SQLException, IOException {
    String copy = "COPY t (n) FROM STDIN (ON_ERROR ignore)";
    assertThat(copyIn(copy, "1\nx\n3\n")).isEqualTo(2);
    assertThat(catchThrowableOfType(SQLException.class, () -> copyIn(copy, "1\t2\n")).getSQLState())
        .isEqualTo("22P04");
  }

  @Test
  void binaryDataThatIsCutShortIsRefused() throws SQLException, IOException {
    byte[] whole = copyOut("COPY (SELECT 1, 'a', 2.5) TO STDOUT BINARY");
    ByteArrayInputStream cut = new ByteArrayInputStream(Arrays.copyOf(whole, whole.length - 5));
    SQLException error =
        catchThrowableOfType(
            SQLException.class, () -> copies.copyIn("COPY t FROM STDIN BINARY", cut));
    assertThat(error.getSQLState()).isEqualTo("22P04");
  }

  @Test
  void psqlCopiesBothWays() {
    String script =
        """
        SET search_path = %s;
        COPY t FROM STDIN;
        1\ta\\tb\t\\N
        \\.
        \\copy t TO STDOUT CSV HEADER
        """;
    assertThat(Psql.run(TestServer.shared(), script.formatted(sql.schema()), "-q"))
        .isEqualTo("n,note,amount\n1,a\tb,\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "parquet"})
  void aLocationIsWrittenAndRead(String format) {
    String options =
        "'file://%s' (FORMAT %s)"
            .formatted(TestServer.shared().files().resolve(sql.schema()), format);
    sql.run("CREATE TABLE source (n int, note text, amount numeric(9, 3))");
    sql.run("INSERT INTO source " + SOURCE);
    assertThat(sql.run("COPY source TO " + options)).isEqualTo(5000);
    assertThat(sql.run("COPY t FROM " + options)).isEqualTo(5000);
    assertThat(sql.rows("TABLE t EXCEPT TABLE source")).isEmpty();
  }

  @Test
  void aPathOutsideTheRootsIsRefused() {
    Path outside = TestServer.shared().dataDirectory().resolve("exported");
    assertThat(sql.failure("COPY t TO '" + outside + "'").state()).isEqualTo("42501");
    assertThat(Files.exists(outside)).isFalse();
  }
}
