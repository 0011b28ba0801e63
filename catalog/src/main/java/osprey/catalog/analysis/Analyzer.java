package osprey.catalog.analysis;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import osprey.catalog.definition.Analysis;
import osprey.catalog.definition.ColumnDefinition;
import osprey.catalog.definition.Entry;
import osprey.catalog.definition.RelationDefinition;
import osprey.catalog.lookup.Access;
import osprey.catalog.resolve.StatementCatalog;
import osprey.spi.connector.Table;
import osprey.spi.type.Column;

/// Counts a table's rows, and the NULLs and distinct values of its columns.
public final class Analyzer {
  private Analyzer() {}

  /// @param wanted some of the table's
  public static Analysis analyze(
      Entry<RelationDefinition> table, List<ColumnDefinition> wanted, StatementCatalog statement) {
    Table rows = statement.open(table, Access.READ);
    List<String> names = rows.columns().stream().map(Column::name).toList();
    // A source whose columns are inferred may have lost some.
    List<ColumnDefinition> columns =
        wanted.stream().filter(column -> names.contains(column.name())).toList();
    List<Integer> positions = columns.stream().map(column -> names.indexOf(column.name())).toList();
    List<ValueCounter> counters = columns.stream().map(_ -> new ValueCounter()).toList();
    AtomicLong rowCount = new AtomicLong();
    new FullScan(statement.session())
        .read(
            rows,
            positions,
            batch -> {
              rowCount.addAndGet(batch.rowCount());
              for (int i = 0; i < counters.size(); i++) {
                counters.get(i).add(batch.column(i), batch.rowCount());
              }
            });
    Map<Integer, Analysis.Counts> counts = new TreeMap<>();
    for (int i = 0; i < columns.size(); i++) {
      counts.put(columns.get(i).number(), counters.get(i).counts());
    }
    return new Analysis(rowCount.get(), counts);
  }
}
