package osprey.connector.file.columnar;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import osprey.connector.file.avro.AvroFormat;
import osprey.connector.file.format.BadRows;
import osprey.connector.file.format.FileFormat;
import osprey.connector.file.format.FileScan;
import osprey.connector.file.format.Options;
import osprey.connector.file.format.ReadRequest;
import osprey.connector.file.io.DataFile;
import osprey.connector.file.io.FileStore;
import osprey.connector.file.io.Servers;
import osprey.connector.file.io.Uris;
import osprey.connector.file.orc.OrcFormat;
import osprey.connector.file.parquet.ParquetFormat;
import osprey.functions.codec.Codec;
import osprey.functions.codec.Codecs;
import osprey.functions.codec.DefaultSession;
import osprey.spi.connector.BatchReader;
import osprey.spi.connector.BatchWriter;
import osprey.spi.connector.Environment;
import osprey.spi.connector.Filter;
import osprey.spi.connector.Fragment;
import osprey.spi.connector.Scan;
import osprey.spi.memory.MemoryPool;
import osprey.spi.session.SessionContext;
import osprey.spi.type.Column;
import osprey.spi.type.Type;
import osprey.spi.vector.Batch;
import osprey.spi.vector.Selection;
import osprey.spi.vector.Vector;

/// Writes and reads files of a typed format, as a scan does.
public final class TypedFiles {
  private final Environment environment;
  private final FileStore store;
  private final Path folder;
  private int fileCount;
  private boolean cache = true;
  private long fragmentSize;

  public TypedFiles(Path dataDirectory) {
    this(dataDirectory, 256 << 20);
  }

  public TypedFiles(Path dataDirectory, long memory) {
    folder = dataDirectory;
    environment = new Environment(dataDirectory, List.of(), new MemoryPool(memory));
    store = Servers.of(environment).dataDirectory();
  }

  /// @param options names and values in turn
  public static Options options(String... options) {
    Map<String, String> values = new HashMap<>();
    for (int i = 0; i < options.length; i += 2) {
      values.put(options[i], options[i + 1]);
    }
    return new Options(values);
  }

  /// @param description a format's name, then any options as `name=value`
  public static FileFormat format(String description) {
    String[] words = description.split("[ =]", -1);
    Options options = options(Arrays.copyOfRange(words, 1, words.length));
    return switch (words[0]) {
      case "orc" -> OrcFormat.of(options);
      case "avro" -> AvroFormat.of(options, null);
      case "lossless" -> ParquetFormat.lossless();
      default -> ParquetFormat.of(options);
    };
  }

  /// Columns named `c0`, `c1` and so on.
  public static List<Column> columns(Type... types) {
    return IntStream.range(0, types.length).mapToObj(i -> new Column("c" + i, types[i])).toList();
  }

  /// Rows of one column from their text, in which `NULL` is NULL.
  public static List<List<@Nullable Object>> rowsOf(Type type, String... texts) {
    Codec codec = Codecs.of(type);
    return Stream.of(texts)
        .map(
            text ->
                Collections.<@Nullable Object>singletonList(
                    text.equals("NULL") ? null : codec.parse(text)))
        .toList();
  }

  /// Rows as text with `|` between their values, which tells apart what equality does not.
  public static List<String> print(List<Column> columns, List<List<@Nullable Object>> rows) {
    List<Codec> codecs = columns.stream().map(column -> Codecs.of(column.type())).toList();
    return rows.stream()
        .map(
            row ->
                IntStream.range(0, row.size())
                    .mapToObj(
                        i ->
                            row.get(i) instanceof Object value
                                ? codecs.get(i).print(value)
                                : "NULL")
                    .collect(Collectors.joining("|")))
        .toList();
  }

  public TypedFiles cache(boolean on) {
    cache = on;
    return this;
  }

  public TypedFiles fragmentSize(long bytes) {
    fragmentSize = bytes;
    return this;
  }

  public Environment environment() {
    return environment;
  }

  public Path newPath() {
    return folder.resolve("file" + fileCount++);
  }

  public DataFile file(Path path) {
    DataFile listed = store.file(Uris.of(path));
    // A listing never gives the same version twice to a file that has only just been written.
    return new DataFile(listed.uri(), listed.length(), "first");
  }

  public DataFile listed(Path path) {
    return store.file(Uris.of(path));
  }

  public Path write(FileFormat format, List<Column> columns, List<List<@Nullable Object>> rows)
      throws IOException {
    Path path = newPath();
    try (OutputStream output = new BufferedOutputStream(Files.newOutputStream(path))) {
      BatchWriter writer = format.writer(output, columns, session());
      Batch.ofRows(columns.stream().map(Column::type).toList(), rows).forEach(writer::write);
      writer.finish();
    }
    return path;
  }

  public ReadRequest request(List<Column> columns, Filter... filters) {
    List<Integer> all = IntStream.range(0, columns.size()).boxed().toList();
    return new ReadRequest(
        store, columns, new Scan(all, List.of(filters), OptionalLong.empty()), session());
  }

  public List<Column> infer(FileFormat format, Path... paths) {
    return format.inferColumns(Stream.of(paths).map(this::file).toList(), store, session());
  }

  /// The rows of every fragment and batch that the filters leave, as text.
  public List<String> read(FileFormat format, Path path, List<Column> columns, Filter... filters) {
    return print(
        columns,
        rows(format.scan(file(path), request(columns, filters)), columns.size(), BadRows.FAIL));
  }

  /// The rows under the columns that are inferred.
  public List<String> read(FileFormat format, Path path) {
    return read(format, path, infer(format, path));
  }

  public static List<List<@Nullable Object>> rows(FileScan scan, int columnCount, BadRows badRows) {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (Fragment fragment : scan.fragments()) {
      try (BatchReader reader = scan.open(fragment, badRows)) {
        for (int count = reader.advance(); count > 0; count = reader.advance()) {
          Vector[] vectors = new Vector[columnCount];
          for (int column = 0; column < columnCount; column++) {
            vectors[column] = reader.read(column, Selection.all(count));
          }
          IntStream.range(0, count).mapToObj(new Batch(vectors, count)::row).forEach(rows::add);
        }
      }
    }
    return rows;
  }

  /// Reads random rows of random columns in each batch, and compares them with what was written.
  public void checkSelections(
      FileFormat format,
      Path path,
      List<Column> columns,
      List<List<@Nullable Object>> expected,
      Random random) {
    FileScan scan = format.scan(file(path), request(columns));
    int first = 0;
    for (Fragment fragment : scan.fragments()) {
      try (BatchReader reader = scan.open(fragment, BadRows.FAIL)) {
        for (int count = reader.advance(); count > 0; first += count, count = reader.advance()) {
          List<Vector> vectors = new ArrayList<>();
          List<int[]> selections = new ArrayList<>();
          for (int column = 0; column < columns.size(); column++) {
            double share = List.of(0.0, 0.0, 0.001, 0.03, 0.4, 1.0).get(random.nextInt(6));
            int[] rows =
                IntStream.range(0, count).filter(_ -> random.nextDouble() < share).toArray();
            selections.add(rows);
            vectors.add(reader.read(column, new Selection(rows, rows.length)));
          }
          for (int column = 0; column < columns.size(); column++) {
            List<@Nullable Object> actual = new ArrayList<>();
            List<@Nullable Object> wanted = new ArrayList<>();
            for (int row : selections.get(column)) {
              actual.add(vectors.get(column).get(actual.size()));
              wanted.add(expected.get(first + row).get(column));
            }
            assertThat(actual).as("%s from row %d", columns.get(column), first).isEqualTo(wanted);
          }
        }
      }
    }
    assertThat(first).isEqualTo(expected.size());
  }

  private SessionContext session() {
    Map<String, String> settings =
        Map.of(
            "osprey.cache",
            cache ? "on" : "off",
            "osprey.fragment_size",
            Long.toString(fragmentSize));
    return new DefaultSession() {
      @Override
      public String setting(String name) {
        return settings.containsKey(name) ? settings.get(name) : super.setting(name);
      }
    };
  }
}
