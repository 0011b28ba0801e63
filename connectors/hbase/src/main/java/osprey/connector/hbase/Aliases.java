package osprey.connector.hbase;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.TableNotFoundException;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Result;
import osprey.spi.type.Column;
import osprey.spi.value.Bytes;

/// Finds the cells that an external table's column names stand for.
final class Aliases {
  /// Has a row for each table, with a cell `mapping:alias` for each alias.
  private static final String LOOKUP_TABLE = "pxflookup";

  private static final String LOOKUP_FAMILY = "mapping";

  private Aliases() {}

  static List<Address> resolve(Remote remote, List<Column> columns) {
    Map<String, String> aliases = remote.call(connection -> read(connection, remote.table()));
    return columns.stream()
        .map(column -> aliases.getOrDefault(column.name().toLowerCase(Locale.ROOT), column.name()))
        .map(name -> name.equalsIgnoreCase("recordkey") ? Address.ROW_KEY : Address.parse(name))
        .toList();
  }

  private static Map<String, String> read(Connection connection, TableName table)
      throws IOException {
    Map<String, String> aliases = new HashMap<>();
    try (var lookup = connection.getTable(TableName.valueOf(LOOKUP_TABLE))) {
      byte[] family = Bytes.of(LOOKUP_FAMILY).toArray();
      Result row = lookup.get(new Get(table.getName()).addFamily(family));
      if (!row.isEmpty()) {
        row.getFamilyMap(family)
            .forEach(
                (alias, cell) ->
                    aliases.put(
                        Bytes.of(alias).toString().toLowerCase(Locale.ROOT),
                        Bytes.of(cell).toString()));
      }
      return aliases;
    } catch (TableNotFoundException _) {
      return Map.of();
    }
  }
}
