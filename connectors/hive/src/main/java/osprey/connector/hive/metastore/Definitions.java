package osprey.connector.hive.metastore;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.SerDeInfo;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;
import org.jspecify.annotations.Nullable;

/// Turns Thrift's objects, any of whose fields may be unset, into immutable records.
final class Definitions {
  private Definitions() {}

  static TableDefinition of(Table table) {
    StorageDescriptor storage = requireNonNullElse(table.getSd(), new StorageDescriptor());
    Map<String, String> parameters = orEmpty(table.getParameters());
    Layout layout = layout(storage, overlay(serDeParameters(storage), parameters));
    return new TableDefinition(
        orEmpty(table.getDbName()),
        orEmpty(table.getTableName()),
        orEmpty(table.getTableType()),
        columns(table.getPartitionKeys()),
        new Folder(orEmpty(storage.getLocation()), layout, List.of(), rowCount(parameters)));
  }

  /// Partitions that are stored alike share one layout, since there may be very many of them.
  static List<Folder> of(List<Partition> partitions, TableDefinition table) {
    Map<List<?>, Layout> layouts = new HashMap<>();
    List<Folder> folders = new ArrayList<>();
    for (Partition partition : partitions) {
      StorageDescriptor storage = requireNonNullElse(partition.getSd(), new StorageDescriptor());
      Layout layout =
          layouts.computeIfAbsent(
              Arrays.asList(storage.getInputFormat(), storage.getSerdeInfo(), storage.getCols()),
              _ -> layout(storage, overlay(table.layout().properties(), serDeParameters(storage))));
      folders.add(
          new Folder(
              orEmpty(storage.getLocation()),
              layout,
              requireNonNullElse(partition.getValues(), List.of()),
              rowCount(orEmpty(partition.getParameters()))));
    }
    return folders;
  }

  private static Layout layout(StorageDescriptor storage, Map<String, String> properties) {
    return new Layout(
        orEmpty(storage.getInputFormat()),
        orEmpty(serDe(storage).getSerializationLib()),
        columns(storage.getCols()),
        properties);
  }

  private static SerDeInfo serDe(StorageDescriptor storage) {
    return requireNonNullElse(storage.getSerdeInfo(), new SerDeInfo());
  }

  private static Map<String, String> serDeParameters(StorageDescriptor storage) {
    return orEmpty(serDe(storage).getParameters());
  }

  private static Map<String, String> overlay(Map<String, String> below, Map<String, String> above) {
    Map<String, String> properties = new HashMap<>(below);
    properties.putAll(above);
    return Map.copyOf(properties);
  }

  private static List<HiveColumn> columns(@Nullable List<FieldSchema> fields) {
    return fields == null
        ? List.of()
        : fields.stream()
            .map(
                field ->
                    new HiveColumn(
                        orEmpty(field.getName()).toLowerCase(Locale.ROOT),
                        orEmpty(field.getType()),
                        field.getComment()))
            .toList();
  }

  /// Hive leaves 0 or -1 where files arrived without its counting them.
  private static OptionalLong rowCount(Map<String, String> parameters) {
    String count = parameters.getOrDefault("numRows", "");
    return count.matches("[1-9]\\d{0,17}")
        ? OptionalLong.of(Long.parseLong(count))
        : OptionalLong.empty();
  }

  private static String orEmpty(@Nullable String text) {
    return requireNonNullElse(text, "");
  }

  private static Map<String, String> orEmpty(@Nullable Map<String, String> map) {
    return requireNonNullElse(map, Map.of());
  }
}
