package osprey.connector.hive;

import java.util.List;
import java.util.Optional;
import osprey.connector.file.io.Servers;
import osprey.connector.hive.declared.ColumnMapping;
import osprey.connector.hive.table.HiveTable;
import osprey.connector.hive.table.Warehouse;
import osprey.spi.connector.ExternalCatalog;
import osprey.spi.connector.Table;
import osprey.spi.session.SessionContext;

/// The database `hcatalog`: the default server's metastore, whose databases are its schemas.
record HiveCatalog(Warehouses warehouses) implements ExternalCatalog {
  @Override
  public String name() {
    return "hcatalog";
  }

  /// Without a metastore the database is empty, so that a tool can browse every database.
  @Override
  public List<String> schemas(SessionContext session) {
    return warehouses
        .find(Servers.DEFAULT, session)
        .map(warehouse -> warehouse.metastore().databases())
        .orElse(List.of());
  }

  @Override
  public List<String> tables(String schema, SessionContext session) {
    return warehouses
        .find(Servers.DEFAULT, session)
        .map(warehouse -> warehouse.metastore().tables(schema))
        .orElse(List.of());
  }

  @Override
  public Optional<Table> table(String schema, String name, SessionContext session) {
    Warehouse warehouse = warehouses.get(Servers.DEFAULT, session);
    return warehouse
        .describe(schema, name)
        .map(ColumnMapping::natural)
        .map(
            mapping ->
                HandledTables.open(warehouse, mapping, null)
                    .orElseGet(() -> new HiveTable(warehouse, mapping, null, true)));
  }
}
