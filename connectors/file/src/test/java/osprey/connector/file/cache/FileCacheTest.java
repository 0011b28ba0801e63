package osprey.connector.file.cache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import osprey.connector.file.columnar.TypedFiles;
import osprey.connector.file.format.BadRows;
import osprey.connector.file.format.FileFormat;
import osprey.connector.file.format.FileScan;
import osprey.connector.file.io.DataFile;
import osprey.spi.connector.BatchReader;
import osprey.spi.connector.Environment;
import osprey.spi.memory.Reservation;
import osprey.spi.type.Column;
import osprey.spi.type.Type;
import osprey.spi.vector.Batch;
import osprey.spi.vector.DictionaryVector;
import osprey.spi.vector.FlatVector;
import osprey.spi.vector.Selection;

class FileCacheTest {
  private static final int MEMORY = 1 << 20;

  private final Path directory;

  FileCacheTest(@TempDir Path directory) {
    this.directory = directory;
  }

  @Test
  void packedIntegersOfEveryWidthComeBack() {
    Random random = new Random(9);
    long[] buffer = new long[PackedLongs.BUFFER_LENGTH];
    for (int width = 1; width <= Long.SIZE; width++) {
      int shift = Long.SIZE - width;
      for (int count : List.of(1, 77, Batch.MAX_ROWS)) {
        long[] values = random.longs(count).map(value -> value >> shift).toArray();
        PackedLongs packed = new PackedLongs(values, null, count);
        for (int gap : List.of(1, 3, 50)) {
          int[] rows =
              IntStream.range(0, count)
                  .filter(row -> row == count - 1 || random.nextInt(gap) == 0)
                  .toArray();
          assertThat(
                  Arrays.copyOf(packed.read(new Selection(rows, rows.length), buffer), rows.length))
              .isEqualTo(Arrays.stream(rows).mapToLong(row -> values[row]).toArray());
        }
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "orc"})
  void aCachedReadNeedsNoFileAndKeepsDictionaries(String description) throws IOException {
    TypedFiles files = new TypedFiles(directory);
    FileFormat format = TypedFiles.format(description);
    List<Column> columns = TypedFiles.columns(Type.TEXT);
    String[] texts = IntStream.range(0, 5000).mapToObj(row -> "v" + row % 3).toArray(String[]::new);
    Path path = files.write(format, columns, TypedFiles.rowsOf(Type.TEXT, texts));
    DataFile file = files.file(path);
    files.read(format, path, columns);
    Files.delete(path);
    FileScan scan = format.scan(file, files.request(columns));
    assertThat(TypedFiles.print(columns, TypedFiles.rows(scan, 1, BadRows.FAIL)))
        .isEqualTo(List.of(texts));
    try (BatchReader reader = scan.open(scan.fragments().getFirst(), BadRows.FAIL)) {
      FlatVector entries =
          ((DictionaryVector) reader.read(0, Selection.all(reader.advance()))).entries();
      assertThat(((DictionaryVector) reader.read(0, Selection.all(reader.advance()))).entries())
          .isSameAs(entries);
    }
    assertThatThrownBy(() -> format.scan(file, files.cache(false).request(columns)))
        .hasMessageContaining("does not exist");
  }

  @Test
  void aRewriteOfTheSameLengthIsNeverServedStale() throws IOException {
    TypedFiles files = new TypedFiles(directory);
    FileFormat format = TypedFiles.format("parquet compression_codec=none");
    List<Column> columns = TypedFiles.columns(Type.INT8);
    Path path = files.newPath();
    for (int round = 0; round < 50; round++) {
      Files.write(
          path,
          Files.readAllBytes(
              files.write(format, columns, TypedFiles.rowsOf(Type.INT8, "" + round))));
      assertThat(
              TypedFiles.rows(
                  format.scan(files.listed(path), files.request(columns)), 1, BadRows.FAIL))
          .containsExactly(List.of((long) round));
    }
  }

  @Test
  void itYieldsToQueries() {
    Environment environment = new TypedFiles(directory, MEMORY).environment();
    FileCache cache = FileCache.of(environment);
    scan(cache, 0, 10);
    assertThat(cache.retainedBytes()).isGreaterThan(MEMORY / 2);
    try (Reservation query = environment.memory().reserve("a query")) {
      assertThat(query.tryResize(MEMORY * 9L / 10)).isTrue();
      scan(cache, 0, 10);
      assertThat(cache.retainedBytes()).isLessThanOrEqualTo(MEMORY / 10);
    }
  }

  @Test
  void aScanOfTooMuchKeepsAPartAndANewWorkloadTakesOver() {
    FileCache cache = FileCache.of(new TypedFiles(directory, MEMORY).environment());
    scan(cache, 0, 40);
    assertThat(List.of(scan(cache, 0, 40), scan(cache, 0, 40))).containsOnly(11);
    scan(cache, 100, 105);
    scan(cache, 100, 105);
    assertThat(scan(cache, 100, 105)).isEqualTo(5);
  }

  /// Asks for values that prove far larger than expected, and returns how many were cached.
  private static int scan(FileCache cache, int from, int to) {
    int hits = 0;
    for (int key = from; key < to; key++) {
      if (cache.get(key) != null) {
        hits++;
      } else if (cache.miss(key, MEMORY / 200) != FileCache.Advice.PASS) {
        cache.put(key, "value", MEMORY / 16);
      }
    }
    return hits;
  }
}
