package osprey.catalog.system;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import osprey.spi.connector.Statistics;
import osprey.spi.type.Kind;
import osprey.spi.type.Type;
import osprey.spi.value.Bytes;
import osprey.spi.value.Numeric;

/// The system relations of `relations.txt`. Each is empty until it is given rows; a column that is
/// given no cell is NULL or, if it may not be, zero, false or empty.
public final class Declarations {
  private record Declaration(String schema, long oid, List<String[]> columns) {}

  private final Map<String, Declaration> declarations = new LinkedHashMap<>();
  private final Map<String, SystemTable<?>> defined = new HashMap<>();
  private final Map<String, Type> types = new HashMap<>();

  public Declarations() {
    for (Kind kind : Kind.values()) {
      types.put(kind.catalogName(), Type.of(kind));
      types.put(kind.catalogName() + "[]", Type.of(kind).array());
    }
    List<String[]> columns = new ArrayList<>();
    for (String line : read().lines().toList()) {
      if (line.startsWith(" ")) {
        columns.add(line.strip().split(" ", 3));
      } else if (!line.isEmpty() && !line.startsWith("#")) {
        String[] words = line.replace('.', ' ').split(" ", 3);
        columns = new ArrayList<>();
        long oid = words.length > 2 ? Long.parseLong(words[2]) : 0;
        declarations.put(words[1], new Declaration(words[0], oid, columns));
      }
    }
  }

  public <T> SystemTable<T> define(String name, Function<SystemScan, Stream<T>> rows) {
    Declaration declaration = Objects.requireNonNull(declarations.get(name), name);
    SystemTable<T> table = new SystemTable<>(declaration.oid(), declaration.schema(), name, rows);
    for (String[] words : declaration.columns()) {
      Type type = Objects.requireNonNull(types.get(words[1]), words[1]);
      Object blank = words.length > 2 ? zero(type) : null;
      table.column(words[0], type, _ -> blank);
    }
    defined.put(name, table);
    return table;
  }

  public List<SystemTable<?>> tables() {
    for (String name : declarations.keySet()) {
      if (!defined.containsKey(name)) {
        define(name, _ -> Stream.empty()).estimatedBy(_ -> Statistics.ofRows(0));
      }
    }
    return declarations.keySet().stream().<SystemTable<?>>map(defined::get).toList();
  }

  private static Object zero(Type type) {
    return switch (type.storage()) {
      case LONG -> 0L;
      case DOUBLE -> 0.0;
      case NUMERIC -> Numeric.of(0, 0);
      case BYTES -> Bytes.EMPTY;
      case OBJECT -> List.of();
    };
  }

  private static String read() {
    try (InputStream in = Declarations.class.getResourceAsStream("relations.txt")) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
