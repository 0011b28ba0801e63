package osprey.connector.hive;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import osprey.connector.file.format.ReadRequest;
import osprey.connector.file.remote.CellDecoder;
import osprey.connector.file.remote.StorageHandler;
import osprey.connector.hive.declared.ColumnMapping;
import osprey.connector.hive.metastore.TableDefinition;
import osprey.connector.hive.serde.TextField;
import osprey.connector.hive.table.Warehouse;
import osprey.spi.connector.ExternalDefinition;
import osprey.spi.connector.Table;

/// Hive tables that another connector reads, such as those stored in HBase.
final class HandledTables {
  private static final List<StorageHandler> HANDLERS =
      ServiceLoader.load(StorageHandler.class, HandledTables.class.getClassLoader()).stream()
          .map(ServiceLoader.Provider::get)
          .toList();

  private HandledTables() {}

  /// @param definition the external table that shows it, unless `hcatalog` does
  static Optional<Table> open(
      Warehouse warehouse, ColumnMapping mapping, @Nullable ExternalDefinition definition) {
    TableDefinition table = mapping.table();
    ExternalDefinition shown =
        definition == null
            ? new ExternalDefinition(
                table.qualifiedName(),
                mapping.columns(),
                false,
                List.of(),
                "custom",
                Map.of(),
                Map.of(),
                null,
                null)
            : definition.withColumns(mapping.columns());
    StorageHandler.HiveEntry entry =
        new StorageHandler.HiveEntry(
            table.database(),
            table.name(),
            table.layout().properties(),
            shown,
            mapping.sources(),
            !IntStream.range(0, mapping.columns().size()).allMatch(mapping::isUnconverted),
            column -> textDecoder(warehouse, mapping, column));
    return HANDLERS.stream()
        .flatMap(handler -> handler.open(entry, warehouse.store(), warehouse.session()).stream())
        .findFirst();
  }

  /// As in Hive, a malformed value is NULL.
  private static CellDecoder textDecoder(Warehouse warehouse, ColumnMapping mapping, int column) {
    ReadRequest request =
        ReadRequest.ofAll(
            warehouse.store(),
            ColumnMapping.natural(mapping.table()).columns(),
            warehouse.session());
    TextField field =
        new TextField(mapping.table().layout(), mapping.sources().get(column), request);
    return (cells, count, _) -> field.decode(cells, count);
  }
}
