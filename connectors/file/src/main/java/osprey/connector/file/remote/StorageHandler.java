package osprey.connector.file.remote;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import osprey.connector.file.io.FileStore;
import osprey.spi.connector.ExternalDefinition;
import osprey.spi.connector.Table;
import osprey.spi.session.SessionContext;

/// Reads the Hive tables whose rows are not in Hive's own files. Found by `ServiceLoader`, and
/// asked about every Hive table, so it must be quick to load.
public interface StorageHandler {
  /// A table in the metastore.
  ///
  /// @param properties the table's and its SerDe's
  /// @param shown the SQL table, whose columns are the declared ones or else Hive's
  /// @param sources for each of those columns, its position in Hive's table
  /// @param converted whether a column is declared with a type that changes Hive's values
  /// @param hiveText for each of those columns, a new decoder of Hive's own text form
  record HiveEntry(
      String database,
      String name,
      Map<String, String> properties,
      ExternalDefinition shown,
      List<Integer> sources,
      boolean converted,
      IntFunction<CellDecoder> hiveText) {}

  /// Nothing if the table is not this handler's.
  ///
  /// @param store the server whose metastore has the table
  Optional<Table> open(HiveEntry table, FileStore store, SessionContext session);
}
