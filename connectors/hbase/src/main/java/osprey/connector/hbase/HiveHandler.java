package osprey.connector.hbase;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import osprey.connector.file.format.Options;
import osprey.connector.file.io.FileStore;
import osprey.connector.file.remote.CellDecoder;
import osprey.connector.file.remote.StorageHandler;
import osprey.spi.connector.Table;
import osprey.spi.error.OspreyException;
import osprey.spi.session.SessionContext;
import osprey.spi.type.Column;
import osprey.spi.type.Kind;
import osprey.spi.type.Storage;
import osprey.spi.type.Type;

/// Hive tables that are `STORED BY` Hive's `HBaseStorageHandler`.
public final class HiveHandler implements StorageHandler {
  private static final String HANDLER = "org.apache.hadoop.hive.hbase.HBaseStorageHandler";
  private static final String QUORUM = "hbase.zookeeper.quorum";

  /// Each changes which bytes a row is read from, or how.
  private static final List<String> UNSUPPORTED_PROPERTIES =
      List.of(
          "escape.delim",
          "hbase.composite.key.class",
          "hbase.composite.key.factory",
          "hbase.struct.autogenerate",
          "hbase.struct.serializer.class");

  /// Not `binary`, which Hive takes for Base64 if it can.
  private static final Set<Type> COMPARABLE = Set.of(Type.TEXT);

  @Override
  public Optional<Table> open(HiveEntry table, FileStore store, SessionContext session) {
    Map<String, String> properties = table.properties();
    if (!HANDLER.equals(properties.get("storage_handler"))) {
      return Optional.empty();
    }
    String ownName =
        table.database().equals("default") ? table.name() : table.database() + "." + table.name();
    Remote remote =
        new Remote(
            store,
            properties.getOrDefault("hbase.table.name", ownName),
            new Options(Map.of()),
            session);
    return Optional.of(
        new HBaseTable(
            table.shown(),
            remote,
            () -> addresses(table, store),
            COMPARABLE,
            column -> decoder(table, column)));
  }

  /// A column's `family:qualifier`, and perhaps what follows a `#`, which says how it is stored.
  private static String[] mapping(HiveEntry table, int column) {
    List<String> entries =
        new ArrayList<>(
            Stream.of(table.properties().getOrDefault("hbase.columns.mapping", "").split(","))
                .map(String::strip)
                .toList());
    if (entries.stream().noneMatch(entry -> entry.matches(":key(#.*)?"))) {
      entries.addFirst(":key");
    }
    int position = table.sources().get(column);
    return (position < entries.size() ? entries.get(position) : "").split("#", 2);
  }

  private static List<Address> addresses(HiveEntry table, FileStore store) {
    String name = table.database() + "." + table.name();
    Map<String, String> properties = table.properties();
    for (String property : UNSUPPORTED_PROPERTIES) {
      if (properties.containsKey(property)) {
        throw OspreyException.unsupported("%s, in Hive table \"%s\",".formatted(property, name));
      }
    }
    if (properties.containsKey(QUORUM)
        && !store.property(QUORUM).orElse("").equals(properties.get(QUORUM))) {
      throw OspreyException.unsupported(
          "Hive table \"%s\", in an HBase other than its server's,".formatted(name));
    }
    if (table.converted()) {
      throw OspreyException.unsupported(
          "changing a column's type over Hive table \"%s\", stored in HBase,".formatted(name));
    }
    return IntStream.range(0, table.sources().size())
        .mapToObj(column -> address(table, column))
        .toList();
  }

  private static Address address(HiveEntry table, int column) {
    String place = mapping(table, column)[0];
    Column shown = table.shown().columns().get(column);
    // Hive shows a whole family, or the qualifiers with some prefix, as a map.
    if (shown.type().storage() == Storage.OBJECT
        || !place.matches(":key|[^:]+:.+")
        || place.endsWith(".*")) {
      throw OspreyException.unsupported(
              "column \"%s\" of type %s, mapped to \"%s\" in HBase,"
                  .formatted(shown.name(), shown.type(), place))
          .withHint("Declare an external table with PROFILE=Hive and the other columns.");
    }
    return place.equals(":key") ? Address.ROW_KEY : Address.parse(place);
  }

  private static CellDecoder decoder(HiveEntry table, int column) {
    String[] mapping = mapping(table, column);
    String storage =
        mapping.length == 1 || mapping[1].equals("-")
            ? table.properties().getOrDefault("hbase.table.default.storage.type", "string")
            : mapping[1];
    Type type = table.shown().columns().get(column).type();
    CellDecoder text = table.hiveText().apply(column);
    // Hive keeps a decimal as text either way.
    return storage.startsWith("b") && type.kind() != Kind.NUMERIC
        ? BinaryCells.decoder(type, text)
        : text;
  }
}
