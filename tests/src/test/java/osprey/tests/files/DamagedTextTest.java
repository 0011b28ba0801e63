package osprey.tests.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import osprey.tests.harness.SqlFailure;

/// Damages files of text at random. Each gives rows or an error that names it, and the same however
/// it is split. `-Dosprey.seed` and `-Dosprey.fuzz.trials` choose other or more damage.
class DamagedTextTest {
  private static final int TRIALS = Integer.getInteger("osprey.fuzz.trials", 250) / 4;
  private static final String MEANINGFUL = ",;\t\"\\\n\r{}[]: .-+eEN09u\0\u00c3\u00ff";
  private static final String COLUMNS = "n int, word text, amount numeric(8,2), day date";
  private static final String ROWS =
      "SELECT n, (ARRAY['é', 'a,\"b\\', '', NULL])[n % 4 + 1], n / 8.0, date '2024-01-01' + n FROM generate_series(1, 40) n";

  @AutoClose private final Folder folder = new Folder();
  private final Random random = new Random(Long.getLong("osprey.seed", 1));

  @ParameterizedTest
  @Timeout(600)
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
      csv; ; 'csv'
      csv; ; 'csv' (HEADER)
      text; ; 'text'
      text; &COMPRESSION_CODEC=gzip; 'text'
      text; &COMPRESSION_CODEC=bzip2; 'text'
      text; &COMPRESSION_CODEC=zstd; 'text'
      json; ; 'custom' (formatter='pxfwritable_export')
      json; &ROOT=rows; 'custom' (formatter='pxfwritable_export')
      fixedwidth; ; 'custom' (formatter='fixedwidth_out', n='4', word='8', amount='8', day='10')
      SequenceText; ; 'text'
      """)
  void damageGivesRowsOrAnErrorThatNamesTheFile(String profile, String options, String format)
      throws IOException {
    String location = "pxf://{dir}/%s?PROFILE=hdfs:" + profile;
    String writing = options == null ? "" : options;
    folder.run(
        "INSERT INTO %s %s"
            .formatted(
                folder.writable(COLUMNS, location.formatted("whole") + writing, format), ROWS));
    String original = new String(folder.onlyFile("whole"), ISO_8859_1);
    String file = "damaged" + folder.files("whole").getFirst().replaceFirst("^[^.]*", "");
    String reading = location.formatted(file) + (writing.contains("ROOT") ? "&IDENTIFIER=n" : "");
    String clause = format.replace("_export", "_import").replace("_out", "_in");
    folder.put(file, original.getBytes(ISO_8859_1));
    List<String> tables =
        List.of(
            folder.table(COLUMNS, reading, clause),
            folder.table(COLUMNS, reading, clause + " SEGMENT REJECT LIMIT 100"));
    assertThat(folder.rows("TABLE " + tables.getFirst())).hasSize(40);

    int failures = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
      String damaged = damage(original);
      folder.put(file, damaged.getBytes(ISO_8859_1));
      for (String table : tables) {
        String whole = outcome(table, 0, file);
        int size = 1 + random.nextInt(300);
        assertThat(outcome(table, size, file))
            .as("in fragments of %d:%n%s", size, damaged)
            .isEqualTo(whole);
        failures += whole.startsWith("[") ? 0 : 1;
      }
    }
    assertThat(failures).isPositive();
  }

  private String damage(String original) {
    StringBuilder text = new StringBuilder(original);
    for (int edits = 1 + random.nextInt(3); edits > 0 && !text.isEmpty(); edits--) {
      int at = random.nextInt(text.length());
      char next =
          random.nextInt(5) == 0
              ? (char) random.nextInt(256)
              : MEANINGFUL.charAt(random.nextInt(MEANINGFUL.length()));
      switch (random.nextInt(8)) {
        case 0 -> text.setLength(at);
        case 1, 2 -> text.delete(at, at + 1 + random.nextInt(4));
        case 3, 4 -> text.insert(at, next);
        default -> text.setCharAt(at, next);
      }
    }
    return text.toString();
  }

  /// The rows, or else a word for failure.
  private String outcome(String table, int fragmentSize, String file) {
    folder.run("SET osprey.fragment_size = " + fragmentSize);
    try {
      return folder.rows("TABLE " + table).toString();
    } catch (SqlFailure failure) {
      assertThat(failure).hasMessageContaining(file).hasMessageNotContaining("XX000");
      return "failure";
    }
  }
}
