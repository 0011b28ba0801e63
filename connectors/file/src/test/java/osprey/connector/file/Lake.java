package osprey.connector.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Random;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import osprey.connector.file.io.Uris;
import osprey.connector.file.write.Publisher;
import osprey.functions.codec.Codec;
import osprey.functions.codec.Codecs;
import osprey.functions.codec.DefaultSession;
import osprey.spi.connector.BatchReader;
import osprey.spi.connector.BatchWriter;
import osprey.spi.connector.Environment;
import osprey.spi.connector.ErrorLog;
import osprey.spi.connector.ErrorLog.BadRow;
import osprey.spi.connector.ExternalDefinition;
import osprey.spi.connector.ExternalDefinition.RejectLimit;
import osprey.spi.connector.Scan;
import osprey.spi.connector.ScanContext;
import osprey.spi.connector.Source;
import osprey.spi.connector.StagedWrite;
import osprey.spi.connector.Table;
import osprey.spi.connector.UncommittedFiles;
import osprey.spi.error.OspreyException;
import osprey.spi.memory.MemoryPool;
import osprey.spi.session.SessionContext;
import osprey.spi.type.Column;
import osprey.spi.type.Type;
import osprey.spi.vector.Batch;
import osprey.spi.vector.Selection;
import osprey.spi.vector.Vector;

/// A data directory with the connector on it, driven as the engine drives it.
public final class Lake {
  private static final Map<String, Type> TYPES =
      Map.of(
          "int",
          Type.INT4,
          "bigint",
          Type.INT8,
          "text",
          Type.TEXT,
          "date",
          Type.DATE,
          "numeric",
          Type.NUMERIC,
          "float8",
          Type.FLOAT8,
          "bool",
          Type.BOOL,
          "bytea",
          Type.BYTEA,
          "jsonb",
          Type.JSONB,
          "int[]",
          Type.INT4.array());

  private final Environment environment;
  private final FileConnector connector;
  private final List<BadRow> errorLog = new CopyOnWriteArrayList<>();

  private final AtomicLong statements = new AtomicLong();

  public Lake(Path dataDirectory) {
    environment = new Environment(dataDirectory, List.of(), new MemoryPool(1L << 30));
    connector = new FileConnector(environment);
  }

  public Environment environment() {
    return environment;
  }

  public List<BadRow> errorLog() {
    return errorLog;
  }

  public Path path(String name) {
    return environment.dataDirectory().resolve("files").resolve(name);
  }

  public void put(String name, String text) {
    put(name, text.getBytes(UTF_8));
  }

  public void put(String name, byte[] contents) {
    try {
      Files.createDirectories(path(name).getParent());
      Files.write(path(name), contents);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /// @param declaration such as `id int, name text`
  public static List<Column> columns(String declaration) {
    return Stream.of(declaration.split(", "))
        .filter(column -> !column.isEmpty())
        .map(column -> column.split(" "))
        .map(parts -> new Column(parts[0], requireNonNull(TYPES.get(parts[1]))))
        .toList();
  }

  /// @param options names and values in turn
  public Table table(String name, String columns, String format, String... options) {
    return open(name, columns, format, false, null, options);
  }

  public Table open(
      String name,
      String columns,
      String format,
      boolean writable,
      @Nullable RejectLimit limit,
      String... options) {
    Map<String, String> values = new HashMap<>();
    for (int i = 0; i < options.length; i += 2) {
      values.put(options[i], options[i + 1]);
    }
    String location = name.contains("://") ? name : Uris.of(path(name));
    return connector
        .open(
            new ExternalDefinition(
                "t",
                columns(columns),
                writable,
                List.of(location),
                format,
                values,
                Map.of(),
                null,
                limit),
            session(0))
        .orElseThrow();
  }

  public SessionContext session(long fragmentSize) {
    return new DefaultSession() {
      private final long start = statements.incrementAndGet();

      @Override
      public long statementStart() {
        return start;
      }

      @Override
      public String sessionUser() {
        return user();
      }

      @Override
      public String user() {
        return "osprey";
      }

      @Override
      public String setting(String name) {
        return switch (name) {
          case "osprey.fragment_size" -> Long.toString(fragmentSize);
          case "osprey.cache" -> "on";
          case "gp_initial_bad_row_limit" -> "1000";
          case "gp_reject_percent_threshold" -> "300";
          default -> super.setting(name);
        };
      }

      @Override
      public <T> T service(Class<T> type) {
        ErrorLog log = (_, rows, _) -> errorLog.addAll(rows);
        UncommittedFiles none = List::of;
        return type.cast(type == ErrorLog.class ? log : none);
      }
    };
  }

  public List<String> rows(Table table) {
    return rows(table, 0);
  }

  /// Rows with `|` between their values. The fragments are read in a scrambled order, as workers
  /// might finish them.
  public List<String> rows(Table table, long fragmentSize) {
    SessionContext session = session(fragmentSize);
    ScanContext context =
        new ScanContext() {
          @Override
          public SessionContext session() {
            return session;
          }

          @Override
          public boolean wantsPartition(List<@Nullable Object> values) {
            return true;
          }
        };
    List<Integer> all = IntStream.range(0, table.columns().size()).boxed().toList();
    try (Source source = table.scan(new Scan(all, List.of(), OptionalLong.empty()), context)) {
      List<Integer> order =
          new ArrayList<>(IntStream.range(0, source.fragments().size()).boxed().toList());
      Collections.shuffle(order, new Random(fragmentSize));
      Map<Integer, List<String>> rows = new TreeMap<>();
      order.forEach(
          index ->
              rows.put(index, drain(source.open(source.fragments().get(index)), table.columns())));
      source.finish();
      return rows.values().stream().flatMap(List::stream).toList();
    }
  }

  public static List<String> drain(BatchReader reader, List<Column> columns) {
    List<String> rows = new ArrayList<>();
    try (reader) {
      for (int count = reader.advance(); count > 0; count = reader.advance()) {
        List<StringJoiner> batch =
            Stream.generate(() -> new StringJoiner("|")).limit(count).toList();
        for (int column = 0; column < columns.size(); column++) {
          Vector vector = reader.read(column, Selection.all(count));
          Codec codec = Codecs.of(columns.get(column).type());
          for (int row = 0; row < count; row++) {
            Object value = vector.get(row);
            batch.get(row).add(value == null ? "NULL" : codec.print(value));
          }
        }
        batch.forEach(row -> rows.add(row.toString()));
      }
    }
    return rows;
  }

  public OspreyException failure(Table table, long fragmentSize) {
    return catchThrowableOfType(OspreyException.class, () -> rows(table, fragmentSize));
  }

  /// Writes rows of text and commits them.
  public void insert(Table table, List<? extends List<? extends @Nullable String>> rows) {
    List<Type> types = table.columns().stream().map(Column::type).toList();
    List<Codec> codecs = types.stream().map(Codecs::of).toList();
    List<List<@Nullable Object>> values = new ArrayList<>();
    for (List<? extends @Nullable String> row : rows) {
      List<@Nullable Object> boxed = new ArrayList<>();
      for (String text : row) {
        boxed.add(text == null ? null : codecs.get(boxed.size()).parse(text));
      }
      values.add(boxed);
    }
    StagedWrite write = table.write(session(0));
    BatchWriter writer = write.newWriter();
    Batch.ofRows(types, values).forEach(writer::write);
    writer.finish();
    Publisher.of(environment).publish(write.stagedFiles());
  }
}
