package osprey.catalog.resolve;

import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.zip.CRC32C;
import osprey.catalog.builtin.BuiltIns;
import osprey.catalog.definition.Definition.Database;
import osprey.catalog.definition.Definition.Schema;
import osprey.catalog.definition.Entry;
import osprey.catalog.definition.Form;
import osprey.catalog.definition.RelationDefinition;
import osprey.catalog.transaction.Catalog;
import osprey.spi.connector.Connector;
import osprey.spi.connector.ExternalCatalog;
import osprey.spi.connector.ExternalDefinition;
import osprey.spi.connector.Secrets;
import osprey.spi.connector.Table;
import osprey.spi.connector.TableFunction;
import osprey.spi.error.OspreyException;
import osprey.spi.session.SessionContext;

/// The connectors, and the entries that stand for what their external catalogs hold.
public final class Sources {
  private final List<Connector> connectors;
  private final Map<String, ExternalCatalog> catalogs = new HashMap<>();
  private final Map<String, TableFunction> tableFunctions = new HashMap<>();
  private final Map<Long, List<String>> pathsByOid = new ConcurrentHashMap<>();

  public Sources(List<Connector> connectors) {
    this.connectors = List.copyOf(connectors);
    for (Connector connector : connectors) {
      connector.catalog().ifPresent(catalog -> catalogs.put(catalog.name(), catalog));
      connector.tableFunctions().forEach(function -> tableFunctions.put(function.name(), function));
    }
  }

  /// A read-only database for each external catalog.
  public List<Entry<Database>> databases() {
    return catalogs.keySet().stream()
        .map(name -> BuiltIns.entry(oidOf(List.of(name)), Entry.SHARED, name, new Database()))
        .toList();
  }

  Optional<ExternalCatalog> catalog(String name) {
    return Optional.ofNullable(catalogs.get(name));
  }

  Optional<TableFunction> tableFunction(String name) {
    return Optional.ofNullable(tableFunctions.get(name));
  }

  Table open(ExternalDefinition definition, SessionContext session) {
    for (Connector connector : connectors) {
      Optional<Table> table = connector.open(definition, session);
      if (table.isPresent()) {
        return table.get();
      }
    }
    throw OspreyException.unsupported(
        "location \"%s\"".formatted(Secrets.mask(definition.locations().getFirst())));
  }

  Map<String, String> tablesIn(ExternalDefinition schema, SessionContext session) {
    return connectors.stream()
        .flatMap(connector -> connector.tablesIn(schema, session).stream())
        .findFirst()
        .orElseThrow(
            () ->
                OspreyException.unsupported("IMPORT FOREIGN SCHEMA from a source other than JDBC"));
  }

  Entry<Schema> schema(String catalog, String name) {
    return BuiltIns.entry(
        oidOf(List.of(catalog, name)), oidOf(List.of(catalog)), name, new Schema());
  }

  Entry<RelationDefinition> table(String catalog, String schema, String name) {
    return BuiltIns.entry(
        oidOf(List.of(catalog, schema, name)),
        oidOf(List.of(catalog, schema)),
        name,
        RelationDefinition.of(List.of(), new Form.Discovered(catalog, schema)));
  }

  /// The schema or table that was given this oid since the server started.
  Optional<Entry<?>> entry(long oid) {
    List<String> path = pathsByOid.getOrDefault(oid, List.of());
    return switch (path.size()) {
      case 2 -> Optional.of(schema(path.get(0), path.get(1)));
      case 3 -> Optional.of(table(path.get(0), path.get(1), path.get(2)));
      default -> Optional.empty();
    };
  }

  /// A hash of the name, so that it needs no storing and outlasts a restart; or, if that is taken,
  /// the next free oid. It stays below 2^31, since drivers read oids as signed integers.
  private long oidOf(List<String> path) {
    CRC32C hash = new CRC32C();
    hash.update(String.join("\0", path).getBytes(StandardCharsets.UTF_8));
    for (long attempt = hash.getValue(); ; attempt++) {
      long oid = Catalog.FIRST_DISCOVERED_OID + attempt % Catalog.FIRST_DISCOVERED_OID;
      if (pathsByOid.computeIfAbsent(oid, _ -> path).equals(path)) {
        return oid;
      }
    }
  }
}
