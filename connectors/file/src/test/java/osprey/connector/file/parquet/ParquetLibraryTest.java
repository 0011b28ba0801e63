package osprey.connector.file.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.filter2.compat.FilterCompat;
import org.apache.parquet.filter2.predicate.FilterApi;
import org.apache.parquet.hadoop.ParquetReader;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.example.GroupReadSupport;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import osprey.connector.file.columnar.DamagedFilesTest;
import osprey.connector.file.columnar.SampleRows;
import osprey.connector.file.columnar.TypedFiles;
import osprey.connector.file.format.FileFormat;
import osprey.spi.connector.Filter;
import osprey.spi.type.Column;
import osprey.spi.type.Kind;
import osprey.spi.type.Type;
import osprey.spi.value.ArrayValue;
import osprey.spi.value.Bytes;
import osprey.spi.value.Numeric;

/// Files that parquet-java writes, and files that it must be able to read.
class ParquetLibraryTest {
  private static final String FLAT =
      """
      message m { optional int64 c0; optional int32 c1; optional double c2; optional float c3;
        optional binary c4 (STRING); optional boolean c5; optional fixed_len_byte_array(16) c6 (UUID); }
      """;
  private static final List<Column> COLUMNS =
      TypedFiles.columns(
          Type.INT8, Type.INT4, Type.FLOAT8, Type.FLOAT4, Type.TEXT, Type.BOOL, Type.UUID);
  private static final List<List<@Nullable Object>> ROWS = SampleRows.of(COLUMNS, 14_000, 10);

  private final TypedFiles files;
  private final FileFormat format = TypedFiles.format("parquet");

  ParquetLibraryTest(@TempDir Path directory) {
    files = new TypedFiles(directory);
  }

  @ParameterizedTest
  @CsvSource({
    "PARQUET_1_0, true, false, SNAPPY",
    "PARQUET_2_0, true, false, ZSTD",
    "PARQUET_2_0, false, false, UNCOMPRESSED",
    "PARQUET_1_0, false, true, GZIP"
  })
  void readsEveryEncoding(
      WriterVersion version, boolean dictionaries, boolean splitStreams, CompressionCodecName codec)
      throws IOException {
    Path path =
        write(
            FLAT,
            ROWS.size(),
            (index, row) -> fill(row, ROWS.get(index)),
            builder ->
                builder
                    .withWriterVersion(version)
                    .withDictionaryEncoding(dictionaries)
                    .withByteStreamSplitEncoding(splitStreams)
                    .withCompressionCodec(codec)
                    .withDictionaryPageSize(8000)
                    .withPageRowCountLimit(700));
    for (long fragmentSize : List.of(0L, 20_000L)) {
      files
          .cache(false)
          .fragmentSize(fragmentSize)
          .checkSelections(format, path, COLUMNS, ROWS, new Random(11));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "parquet",
        "parquet parquet_version=v2 compression_codec=zstd dictionary_page_size=8000 page_size=1",
        "parquet compression_codec=gzip",
        "parquet compression_codec=lz4_raw"
      })
  void theLibraryReadsOurFiles(String description) throws IOException {
    List<Group> read =
        readWithLibrary(
            files.write(TypedFiles.format(description), COLUMNS, ROWS), FilterCompat.NOOP);
    assertThat(read).hasSameSizeAs(ROWS);
    for (int row = 0; row < ROWS.size(); row += 7) {
      Group expected = new SimpleGroup(read.get(row).getType());
      fill(expected, ROWS.get(row));
      assertThat(read.get(row)).hasToString(expected.toString());
    }
  }

  @Test
  void theLibraryPrunesRightlyByOurStatistics() throws IOException {
    Path path = files.write(TypedFiles.format("parquet rowgroup_size=1"), COLUMNS, ROWS);
    assertThat(
            readWithLibrary(path, FilterCompat.get(FilterApi.lt(FilterApi.floatColumn("c3"), -1f))))
        .hasSize(
            (int)
                ROWS.stream()
                    .filter(row -> row.get(3) instanceof Double value && value < -1)
                    .count());
  }

  @Test
  void aSchemaChoosesTheStoredTypes() throws IOException {
    FileFormat custom =
        ParquetFormat.of(
            TypedFiles.options(),
            """
            message m { required int96 at; optional fixed_len_byte_array(3) price (DECIMAL(6,3));
              optional group ids (LIST) { repeated group bag { required int64 id; } } }
            """);
    List<Column> columns =
        TypedFiles.columns(Type.TIMESTAMP, Type.numeric(4, 2), Type.INT4.array());
    Path path =
        files.write(
            custom,
            columns,
            List.of(List.of(-1L, Numeric.of(-150, 2), ArrayValue.of(List.of(1L, 2L)))));
    assertThat(files.read(format, path)).containsExactly("1969-12-31 23:59:59.999999|-1.500|{1,2}");
    assertThat(
            readWithLibrary(path, FilterCompat.NOOP)
                .getFirst()
                .getGroup("ids", 0)
                .getGroup("bag", 1)
                .getLong("id", 0))
        .isEqualTo(2);
    assertThatThrownBy(
            () ->
                files.write(
                    custom, columns, List.of(Arrays.<@Nullable Object>asList(null, null, null))))
        .hasMessageContaining("null value");
  }

  @Test
  void pageIndexesAndBloomFiltersSkipRows() throws IOException {
    Path path =
        write(
            "message m { required int64 c0; required binary c1 (STRING); }",
            30_000,
            (index, row) -> row.append("c0", 2L * index).append("c1", "k" + index),
            builder ->
                builder
                    .withPageRowCountLimit(1000)
                    .withBloomFilterEnabled(true)
                    .withBloomFilterNDV("c0", 30_000)
                    .withBloomFilterNDV("c1", 30_000));
    List<Column> columns = TypedFiles.columns(Type.INT8, Type.TEXT);
    files.cache(false);
    assertThat(
            files.read(
                format, path, columns, new Filter.Compare(0, Filter.Operator.EQUAL, 40_000L)))
        .contains("40000|k20000")
        .hasSizeLessThan(5000);
    assertThat(
            files.read(
                format, path, columns, new Filter.Compare(0, Filter.Operator.EQUAL, 40_001L)))
        .isEmpty();
    assertThat(files.read(format, path, columns, new Filter.In(1, List.of(Bytes.of("k77")))))
        .contains("154|k77");
    assertThat(files.read(format, path, columns, new Filter.In(1, List.of(Bytes.of("k77x")))))
        .isEmpty();
  }

  @Test
  void readsOldAndNewShapesOfNestedTypes() throws IOException {
    Path path =
        write(
            """
            message m { repeated int32 bare;
              optional group two (LIST) { repeated int32 item; }
              optional group structs (LIST) { repeated group array { required int32 n; } }
              optional group grid (LIST) { repeated group list { optional group element (LIST) {
                repeated group list { optional int32 element; } } } }
              optional group pairs (MAP) { repeated group map { required int32 key; optional binary value (STRING); } } }
            """,
            2,
            (index, row) -> {
              if (index == 0) {
                row.append("bare", 1).append("bare", 2).addGroup("two").append("item", 3);
                row.addGroup("structs").addGroup("array").append("n", 4);
                Group line = row.addGroup("grid").addGroup("list").addGroup("element");
                line.addGroup("list").append("element", 5);
                line.addGroup("list");
                row.addGroup("pairs").addGroup("map").append("key", 6).append("value", "a\"é");
              } else {
                row.addGroup("pairs");
              }
            },
            builder -> builder);
    assertThat(files.read(format, path))
        .containsExactly(
            "{1,2}|{3}|[{\"n\": 4}]|[[5, null]]|{\"6\": \"a\\\"é\"}", "{}|NULL|NULL|NULL|{}");
    assertThat(
            files.read(
                format,
                path,
                List.of(new Column("grid", Type.INT8.array()), new Column("pairs", Type.TEXT))))
        .containsExactly("{{5,NULL}}|{\"6\":\"a\\\"é\"}", "NULL|{}");
  }

  @Test
  void unsignedIntegersKeepTheirValuesAndOrder() throws IOException {
    Path path =
        write(
            "message m { required int32 c0 (UINT_32); required int64 c1 (UINT_64); }",
            2,
            (index, row) -> row.append("c0", -index).append("c1", (long) -index),
            builder -> builder);
    assertThat(
            files.read(
                format,
                path,
                files.infer(format, path),
                new Filter.Compare(0, Filter.Operator.GREATER, 5L)))
        .containsExactly("0|0", "4294967295|18446744073709551615");
  }

  /// The stored day is 11 March 1500 in SQL's calendar, and 1 March in the Julian.
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
      other=key; 1500-03-11|1500-03-11 19:52:58
      writer.time.zone=America/Los_Angeles; 1500-03-11|1500-03-11 12:00:00
      writer.time.zone=America/Los_Angeles writer.date.proleptic=false; 1500-03-01|1500-03-01 12:00:00
      writer.time.zone=America/Los_Angeles writer.zone.conversion.legacy=true; 1500-03-11|1500-03-11 11:52:58
      org.apache.spark.version=2.4.8; 1500-03-01|1500-03-01 19:52:58
      org.apache.spark.version=3.5.0; 1500-03-11|1500-03-11 19:52:58
      """)
  void oldTimesFollowTheCalendarAndZoneThatTheFileRecords(String keys, String expected)
      throws IOException {
    int day = (int) LocalDate.of(1500, 3, 11).toEpochDay();
    Map<String, String> metadata =
        Stream.of(keys.split(" "))
            .map(pair -> pair.split("="))
            .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
    Path path =
        write(
            "message m { required int32 c0 (DATE); required int96 c1; }",
            1,
            (_, row) ->
                row.append("c0", day)
                    .append(
                        "c1",
                        new NanoTime(
                            day + 2_440_588, LocalTime.of(19, 52, 58).toNanoOfDay() + 999)),
            builder -> builder.withExtraMetaData(metadata));
    assertThat(files.read(format, path)).containsExactly(expected);
  }

  @Test
  void damageToDeltaAndDictionaryPagesIsReported() throws IOException {
    for (WriterVersion version : WriterVersion.values()) {
      Path path =
          write(
              FLAT,
              200,
              (index, row) -> fill(row, ROWS.get(70 * index)),
              builder -> builder.withWriterVersion(version).withPageWriteChecksumEnabled(false));
      DamagedFilesTest.checkDamage(files.cache(false), format, path, COLUMNS);
    }
  }

  private Path write(
      String schema,
      int rowCount,
      BiConsumer<Integer, Group> filler,
      UnaryOperator<ExampleParquetWriter.Builder> settings)
      throws IOException {
    Path path = files.newPath();
    MessageType type = MessageTypeParser.parseMessageType(schema);
    try (ParquetWriter<Group> writer =
        settings
            .apply(ExampleParquetWriter.builder(new LocalOutputFile(path)).withType(type))
            .build()) {
      for (int index = 0; index < rowCount; index++) {
        Group row = new SimpleGroup(type);
        filler.accept(index, row);
        writer.write(row);
      }
    }
    return path;
  }

  private static List<Group> readWithLibrary(Path path, FilterCompat.Filter filter)
      throws IOException {
    List<Group> rows = new ArrayList<>();
    try (ParquetReader<Group> reader =
        ParquetReader.builder(new GroupReadSupport(), new org.apache.hadoop.fs.Path(path.toUri()))
            .withFilter(filter)
            .usePageChecksumVerification()
            .build()) {
      for (Group row = reader.read(); row != null; row = reader.read()) {
        rows.add(row);
      }
    }
    return rows;
  }

  private static void fill(Group row, List<@Nullable Object> values) {
    for (int field = 0; field < values.size(); field++) {
      Kind kind = COLUMNS.get(field).type().kind();
      switch (values.get(field)) {
        case Long value when kind == Kind.BOOL -> row.add(field, value != 0);
        case Long value when kind == Kind.INT4 -> row.add(field, value.intValue());
        case Long value -> row.add(field, value.longValue());
        case Double value when kind == Kind.FLOAT4 -> row.add(field, value.floatValue());
        case Double value -> row.add(field, value.doubleValue());
        case Bytes value -> row.add(field, Binary.fromConstantByteArray(value.toArray()));
        case null, default -> {}
      }
    }
  }
}
