package osprey.connector.hive;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import osprey.connector.file.io.Servers;
import osprey.connector.hive.metastore.HiveColumn;
import osprey.connector.hive.metastore.Metastore;
import osprey.connector.hive.metastore.TableDefinition;
import osprey.connector.hive.table.Warehouse;
import osprey.connector.hive.type.HiveTypes;
import osprey.spi.connector.MemoryTable;
import osprey.spi.connector.Table;
import osprey.spi.connector.TableFunction;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.session.SessionContext;
import osprey.spi.type.Column;
import osprey.spi.type.Type;
import osprey.spi.value.Bytes;

/// `pxf_get_item_fields('Hive', '[database.]table')`: the columns of the tables that match a
/// pattern, in which `*` stands for any text.
record ItemFields(Warehouses warehouses) implements TableFunction {
  private static final List<Column> COLUMNS =
      Stream.of("path", "itemname", "fieldname", "fieldtype", "sourcefieldtype")
          .map(name -> new Column(name, Type.TEXT))
          .toList();

  @Override
  public String name() {
    return "pxf_get_item_fields";
  }

  @Override
  public Table open(
      List<String> arguments, Map<String, String> namedArguments, SessionContext session) {
    if (arguments.size() != 2 || !namedArguments.isEmpty()) {
      throw new OspreyException(
          SqlState.UNDEFINED_FUNCTION,
          "function pxf_get_item_fields takes a profile and a pattern");
    }
    if (!HiveProfile.isHive(arguments.getFirst())) {
      throw OspreyException.unsupported(
          "pxf_get_item_fields with profile \"%s\"".formatted(arguments.getFirst()));
    }
    TableName pattern = TableName.parse(arguments.getLast());
    return new MemoryTable(COLUMNS, () -> rows(warehouses.get(Servers.DEFAULT, session), pattern));
  }

  private static List<List<Bytes>> rows(Warehouse warehouse, TableName pattern) {
    Metastore metastore = warehouse.metastore();
    List<List<Bytes>> rows = new ArrayList<>();
    for (String database : matches(pattern.database(), metastore::databases)) {
      for (String name : matches(pattern.table(), () -> metastore.tables(database))) {
        warehouse
            .describe(database, name)
            .ifPresent(table -> table.columns().forEach(column -> rows.add(row(table, column))));
      }
    }
    if (rows.isEmpty() && !pattern.toString().contains("*")) {
      throw pattern.undefined();
    }
    return rows;
  }

  private static List<String> matches(String pattern, Supplier<List<String>> names) {
    return pattern.contains("*")
        ? names.get().stream().filter(name -> FilenameUtils.wildcardMatch(name, pattern)).toList()
        : List.of(pattern);
  }

  private static List<Bytes> row(TableDefinition table, HiveColumn column) {
    Type type = HiveTypes.toSql(column.type());
    String typeName =
        type.isArray() ? "_" + type.element().kind().catalogName() : type.kind().catalogName();
    return Stream.of(table.database(), table.name(), column.name(), typeName, column.type())
        .map(Bytes::of)
        .toList();
  }
}
