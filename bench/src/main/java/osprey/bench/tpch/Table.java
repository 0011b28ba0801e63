package osprey.bench.tpch;

import static java.util.stream.Collectors.joining;

import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchTable;
import java.util.List;

/// A table's name and columns, with type names that every engine accepts.
public record Table(String name, List<Column> columns) {
  public record Column(String name, String type) {}

  public static final List<Table> TPCH = TpchTable.getTables().stream().map(Table::of).toList();
  public static final Table LINEITEM = of(TpchTable.LINE_ITEM);
  public static final Table ORDERS = of(TpchTable.ORDERS);

  /// Ten rows, for timing everything but the scan.
  public static final Table TINY =
      new Table("tiny", List.of(new Column("id", "INTEGER"), new Column("label", "VARCHAR")));

  private static Table of(TpchTable<?> table) {
    return new Table(
        table.getTableName(),
        table.getColumns().stream()
            .map(column -> new Column(column.getColumnName(), sqlType(column)))
            .toList());
  }

  private static String sqlType(TpchColumn<?> column) {
    return switch (column.getType().getBase()) {
      case IDENTIFIER -> "BIGINT";
      case INTEGER -> "INTEGER";
      case DATE -> "DATE";
      case DOUBLE -> "DECIMAL(15,2)";
      case VARCHAR -> "VARCHAR";
    };
  }

  /// The column list of CREATE TABLE, such as `a BIGINT, b VARCHAR`.
  public String columnDefinitions() {
    return columns.stream()
        .map(column -> column.name() + " " + column.type())
        .collect(joining(", "));
  }

  /// The name under which one copy of the table is declared; see [Query#over].
  public String nameOf(String copy) {
    return name + "_" + copy;
  }
}
