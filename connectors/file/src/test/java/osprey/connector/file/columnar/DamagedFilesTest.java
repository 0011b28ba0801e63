package osprey.connector.file.columnar;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import osprey.connector.file.columnar.bytes.ColumnDictionary;
import osprey.connector.file.columnar.bytes.DamagedDataException;
import osprey.connector.file.format.BadRows;
import osprey.connector.file.format.FileFormat;
import osprey.connector.file.io.DataFile;
import osprey.functions.text.ByteSink;
import osprey.spi.connector.Filter;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.type.Column;
import osprey.spi.type.Type;
import osprey.spi.value.Bytes;
import osprey.spi.vector.LongVector;

public class DamagedFilesTest {
  private static final int TRIALS = Integer.getInteger("osprey.fuzz.trials", 250);

  private final TypedFiles files;

  DamagedFilesTest(@TempDir Path directory) {
    files = new TypedFiles(directory, 64 << 20).cache(false);
  }

  @ParameterizedTest
  @Timeout(120)
  @ValueSource(
      strings = {
        "parquet compression_codec=none",
        "parquet parquet_version=v2",
        "lossless",
        "orc compression_codec=none",
        "orc",
        "avro compression_codec=none",
        "avro compression_codec=snappy"
      })
  void damageGivesRowsOrAnErrorThatNamesTheFile(String description) throws IOException {
    FileFormat format = TypedFiles.format(description);
    Path path = files.write(format, SampleRows.COLUMNS, SampleRows.of(SampleRows.COLUMNS, 40, 6));
    checkDamage(files, format, path, SampleRows.COLUMNS);
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "orc", "avro"})
  void aFileOfAnotherFormatOrCutShortIsRefused(String description) throws IOException {
    FileFormat format = TypedFiles.format(description);
    List<Column> columns = TypedFiles.columns(Type.INT4);
    byte[] whole =
        Files.readAllBytes(files.write(format, columns, TypedFiles.rowsOf(Type.INT4, "1")));
    for (byte[] contents :
        List.of(
            Bytes.of("a,b\n1,2\n").data(), new byte[1], Arrays.copyOf(whole, whole.length - 3))) {
      Path path = Files.write(files.newPath(), contents);
      assertThatThrownBy(() -> files.read(format, path, columns))
          .isInstanceOf(OspreyException.class)
          .hasMessageContaining(path.toString());
    }
  }

  /// A footer of endlessly nested structures, and one whose list claims two billion items.
  @ParameterizedTest
  @CsvSource({"1c, 200000", "29fcffffffff07, 1"})
  void aParquetFooterCannotExhaustTheStackOrHeap(String hex, int times) throws IOException {
    byte[] footer = HexFormat.of().parseHex(hex.repeat(times));
    ByteSink contents =
        new ByteSink()
            .put("PAR1")
            .put(Bytes.of(footer))
            .putInt(Integer.reverseBytes(footer.length))
            .put("PAR1");
    Path path = Files.write(files.newPath(), contents.toArray());
    assertThatThrownBy(() -> files.infer(TypedFiles.format("parquet"), path))
        .hasMessageContaining("damaged file");
  }

  @Test
  void aNegativeDictionaryIdIsDamage() {
    ColumnDictionary dictionary = new ColumnDictionary(new LongVector(new long[3], null), 2);
    assertThatThrownBy(() -> dictionary.lookUp(new long[] {-5}, 1, null))
        .isInstanceOf(DamagedDataException.class);
  }

  /// Changes a few bytes at a time. Afterwards no memory is left reserved.
  public static void checkDamage(
      TypedFiles files, FileFormat format, Path path, List<Column> columns) throws IOException {
    byte[] original = Files.readAllBytes(path);
    Random random = new Random(Long.getLong("osprey.seed", 7));
    int failures = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
      byte[] bytes = original.clone();
      int at = random.nextInt(bytes.length);
      for (int end = Math.min(at + 1 + random.nextInt(5), bytes.length); at < end; at++) {
        bytes[at] = (byte) (trial % 2 == 0 ? random.nextInt() : 0xff);
      }
      DataFile file = files.file(Files.write(path, bytes));
      try {
        format.statistics(file, files.request(columns));
        TypedFiles.rows(
            format.scan(file, files.request(columns, new Filter.IsNotNull(0))),
            columns.size(),
            BadRows.FAIL);
      } catch (OspreyException e) {
        failures++;
        assertThat(e.state()).isNotEqualTo(SqlState.INTERNAL_ERROR);
        assertThat(e.getMessage() + e.context()).as("trial %d", trial).contains(path.toString());
      }
    }
    assertThat(failures).isPositive();
    assertThat(files.environment().memory().unreserved())
        .isEqualTo(files.environment().memory().limit());
  }
}
