package osprey.connector.file.columnar;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import osprey.connector.file.format.FileFormat;
import osprey.spi.error.OspreyException;
import osprey.spi.type.Column;
import osprey.spi.type.Kind;
import osprey.spi.type.Type;

class RoundTripTest {
  private static final List<List<@Nullable Object>> ROWS =
      SampleRows.of(SampleRows.COLUMNS, 11_000, 1);

  private final TypedFiles files;

  RoundTripTest(@TempDir Path directory) {
    files = new TypedFiles(directory);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "parquet", "parquet page_size=1 dictionary_page_size=9000 parquet_version=v2",
            "parquet enable_dictionary=false rowgroup_size=300000 compression_codec=none",
        "lossless", "orc compression_codec=lz4", "avro compression_codec=snappy"
      })
  void anySelectionOfAnyFragmentGivesWhatWasWritten(String description) throws IOException {
    FileFormat format = TypedFiles.format(description);
    Path path = files.write(format, SampleRows.COLUMNS, ROWS);
    Random random = new Random(2);
    for (long fragmentSize : List.of(0L, 150_000L)) {
      for (boolean cache : List.of(false, true, true)) {
        files
            .fragmentSize(fragmentSize)
            .cache(cache)
            .checkSelections(format, path, SampleRows.COLUMNS, ROWS, random);
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "parquet, snappy gzip zstd lz4_raw uncompressed",
    "orc, zlib snappy lz4 lzo zstd none",
    "avro, deflate snappy bzip2 xz zstandard uncompressed"
  })
  void everyCodecGivesBackTheRows(String name, String codecs) throws IOException {
    List<List<@Nullable Object>> rows = ROWS.subList(2900, 3200);
    for (String codec : codecs.split(" ", -1)) {
      FileFormat format = TypedFiles.format(name + " compression_codec=" + codec);
      assertThat(
              files.read(format, files.write(format, SampleRows.COLUMNS, rows), SampleRows.COLUMNS))
          .isEqualTo(TypedFiles.print(SampleRows.COLUMNS, rows));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "lossless", "orc", "avro"})
  void tinyFilesSurviveTinyFragments(String description) throws IOException {
    FileFormat format = TypedFiles.format(description);
    List<Column> columns = SampleRows.COLUMNS.subList(0, 10);
    for (int count : List.of(0, 1, 9)) {
      List<List<@Nullable Object>> rows = SampleRows.of(columns, count, count);
      assertThat(files.fragmentSize(1).read(format, files.write(format, columns, rows), columns))
          .isEqualTo(TypedFiles.print(columns, rows));
    }
  }

  @Test
  void losslessFilesKeepEveryDetail() throws IOException {
    Map<Type, List<String>> samples =
        Map.ofEntries(
            Map.entry(
                Type.NUMERIC,
                List.of(
                    "1.500", "1.5", "NaN", "Infinity", "-Infinity", "0." + "0".repeat(80) + "1")),
            Map.entry(Type.numeric(10, 2), List.of("1.50", "NaN", "-99999999.99")),
            Map.entry(Type.numeric(3, -2), List.of("12300", "NaN")),
            Map.entry(Type.FLOAT8, List.of("-0", "0", "NaN", "-Infinity")),
            Map.entry(
                Type.DATE, List.of("infinity", "-infinity", "4713-01-01 BC", "5874897-12-31")),
            Map.entry(
                Type.TIMESTAMPTZ,
                List.of(
                    "infinity",
                    "-infinity",
                    "1969-12-31 23:59:59.5+00",
                    "200000-01-01 00:00:00+00")),
            Map.entry(Type.TIME, List.of("24:00:00")),
            Map.entry(
                Type.INTERVAL,
                List.of("1 mon", "30 days", "720:00:00", "-1 years +00:00:00.000001")),
            Map.entry(Type.JSON, List.of("{\"a\":1,  \"a\":2}")),
            Map.entry(Type.JSONB, List.of("{\"a\": 1.50}", "null")),
            Map.entry(Type.BPCHAR, List.of("a  ")),
            Map.entry(Type.NAME, List.of("name")),
            Map.entry(Type.CHAR, List.of("\\351", "")),
            Map.entry(Type.OID, List.of("4294967295")),
            Map.entry(Type.NUMERIC.array(), List.of("[0:1][-1:0]={{1.0,NULL},{NaN,2}}", "{}")));
    FileFormat format = TypedFiles.format("lossless");
    for (Map.Entry<Type, List<String>> sample : samples.entrySet()) {
      List<Column> columns = TypedFiles.columns(sample.getKey());
      String[] texts =
          Stream.concat(sample.getValue().stream(), Stream.of("NULL")).toArray(String[]::new);
      Path path = files.write(format, columns, TypedFiles.rowsOf(sample.getKey(), texts));
      assertThat(files.read(format, path, columns)).containsExactly(texts);
      assertThat(files.infer(format, path)).isEqualTo(columns);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "parquet, NUMERIC, 0.1234567890123456789, 22003", "parquet, NUMERIC, NaN, 22003",
        "orc, NUMERIC, 0.12345678901, 22003", "orc, NUMERIC, 1e28, 22003",
    "parquet, DATE, infinity, 22008", "orc, DATE, infinity, 22008",
        "avro, TIMESTAMP, -infinity, 22008", "orc, TIMESTAMP, 1969-12-31 23:59:59.5, 22008"
  })
  void anExternalWriteFailsRatherThanChangeAValue(
      String format, Kind kind, String value, String state) {
    Type type = Type.of(kind);
    assertThatThrownBy(
            () ->
                files.write(
                    TypedFiles.format(format),
                    TypedFiles.columns(type),
                    TypedFiles.rowsOf(type, value)))
        .isInstanceOfSatisfying(
            OspreyException.class,
            error -> {
              assertThat(error.state().code()).isEqualTo(state);
              assertThat(error.context()).isEqualTo("writing column c0");
            });
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "orc", "avro"})
  void listsCannotHoldBoundsOrDimensions(String format) {
    Type type = Type.INT4.array();
    for (String array : List.of("{{1},{2}}", "[0:0]={1}")) {
      assertThatThrownBy(
              () ->
                  files.write(
                      TypedFiles.format(format),
                      TypedFiles.columns(type),
                      TypedFiles.rowsOf(type, array)))
          .hasMessageContaining("not supported");
    }
  }
}
