package osprey.connector.iceberg;

import java.util.Optional;
import osprey.connector.file.io.FileStore;
import osprey.connector.file.remote.StorageHandler;
import osprey.spi.connector.Table;
import osprey.spi.session.SessionContext;

/// The Iceberg tables of a Hive metastore, which holds the name of each one's metadata file.
public final class HiveHandler implements StorageHandler {
  @Override
  public Optional<Table> open(HiveEntry table, FileStore store, SessionContext session) {
    if (!"iceberg".equalsIgnoreCase(table.properties().get("table_type"))) {
      return Optional.empty();
    }
    // Without that name, the table belongs to another catalog, and Hive's connector refuses it.
    return Optional.ofNullable(table.properties().get("metadata_location"))
        .map(file -> IcebergTables.inMetastore(table.shown(), file, store, session));
  }
}
