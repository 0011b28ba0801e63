package osprey.tests.files;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// `min` and `max` of a whole table, which footers answer where they can.
class ExtremesTest {
  private static final String COLUMNS =
      "n int, big bigint, price numeric(9,2), day date, at timestamp, ratio float8, word text";

  @AutoClose private final Folder folder = new Folder();

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "orc"})
  void footersGiveWhatTheRowsDo(String format) {
    String clause = "'%s'".formatted(format);
    String table = folder.writable(COLUMNS, "t", clause);
    folder.run(
        """
        CREATE VIEW expected (n, big, price, day, at, ratio, word) AS
        SELECT g, CASE WHEN g > 0 THEN g * -10000000000 END, (g / 4.0)::numeric(9,2), date '1500-01-01' + g,
          timestamp '2024-01-01 00:00:00.000001' + g * interval '1.5 second', CASE g WHEN 7 THEN 'NaN' ELSE g::float8 END, repeat('z', 99) || g
        FROM generate_series(-3000, 3000) g""");
    folder.run(
        "INSERT INTO %1$s SELECT * FROM expected WHERE n > 0; INSERT INTO %1$s SELECT * FROM expected WHERE n <= 0"
            .formatted(table));
    String widened =
        folder.table(
            "n bigint, big numeric, price numeric, day date, at timestamp, ratio float8, word text",
            "t",
            clause);
    for (String column : List.of("n", "big", "price", "day", "at", "ratio", "word")) {
      String query = "SELECT min(%1$s), count(*), max(%1$s), max(n) FROM ".formatted(column);
      for (int size : List.of(0, 3000)) {
        folder.run("SET osprey.fragment_size = " + size);
        assertThat(folder.rows(query + table))
            .as(query)
            .isEqualTo(folder.rows(query + "expected"))
            .isEqualTo(folder.rows(query + widened));
      }
    }
    folder.run("RESET osprey.fragment_size; ANALYZE " + table);
    assertThat(folder.rows("EXPLAIN ANALYZE SELECT min(day), count(*) FROM " + table))
        .anyMatch(line -> line.matches(".*Scan on .* rows=2 loops.*"));
    assertThat(folder.rows("SELECT max(n), count(*) FROM %s WHERE n < 5".formatted(table)))
        .containsExactly("4|3005");
  }

  @Test
  void aValueThatDoesNotFitItsColumnStillFails() {
    folder.run(
        "INSERT INTO %s VALUES (1), (70000)".formatted(folder.writable("n int", "t", "'parquet'")));
    assertThat(
            folder
                .failure("SELECT min(n) FROM " + folder.table("n smallint", "t", "'parquet'"))
                .state())
        .isEqualTo("22003");
    assertThat(
            folder.rows(
                "SELECT max(n) FROM "
                    + folder.table("n smallint", "t", "'parquet' SEGMENT REJECT LIMIT 5")))
        .containsExactly("1");
  }
}
