package osprey.catalog.resolve;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import osprey.catalog.definition.Analysis;
import osprey.catalog.definition.RelationDefinition;
import osprey.spi.connector.Aggregates;
import osprey.spi.connector.Filter;
import osprey.spi.connector.Pushdown;
import osprey.spi.connector.Scan;
import osprey.spi.connector.ScanContext;
import osprey.spi.connector.Source;
import osprey.spi.connector.StagedWrite;
import osprey.spi.connector.Statistics;
import osprey.spi.connector.Statistics.ColumnStatistics;
import osprey.spi.connector.Table;
import osprey.spi.session.SessionContext;
import osprey.spi.type.Column;

/// A table whose own estimates are filled out with what ANALYZE found.
record AnalysedTable(Table table, RelationDefinition definition, Analysis analysis)
    implements Table {

  /// A column with more distinct values than this share of its rows is taken to gain more as the
  /// table grows.
  private static final double GROWING_SHARE = 0.1;

  @Override
  public Statistics statistics(SessionContext session) {
    Statistics own = table.statistics(session);
    long rowCount = own.rowCount().orElse(analysis.rowCount());
    double growth = (double) rowCount / Math.max(1, analysis.rowCount());
    Map<Integer, ColumnStatistics> columns = new HashMap<>(own.columns());
    List<Column> tableColumns = columns();
    for (int position = 0; position < tableColumns.size(); position++) {
      Analysis.Counts counts =
          definition
              .column(tableColumns.get(position).name())
              .map(column -> analysis.columns().get(column.number()))
              .orElse(null);
      if (counts != null && analysis.rowCount() > 0) {
        boolean grows = counts.distinct() > GROWING_SHARE * analysis.rowCount();
        long distinct = grows ? Math.round(counts.distinct() * growth) : counts.distinct();
        ColumnStatistics known = columns.get(position);
        columns.put(
            position,
            new ColumnStatistics(
                OptionalLong.of(Math.min(distinct, rowCount)),
                OptionalLong.of(Math.round(counts.nulls() * growth)),
                known == null ? null : known.min(),
                known == null ? null : known.max()));
      }
    }
    return new Statistics(OptionalLong.of(rowCount), columns);
  }

  @Override
  public List<Column> columns() {
    return table.columns();
  }

  @Override
  public List<Integer> partitionColumns() {
    return table.partitionColumns();
  }

  @Override
  public Pushdown pushdown(Filter filter) {
    return table.pushdown(filter);
  }

  @Override
  public boolean computes(Aggregates aggregates) {
    return table.computes(aggregates);
  }

  @Override
  public Map<String, String> explain(Scan scan) {
    return table.explain(scan);
  }

  @Override
  public boolean isPortable() {
    return table.isPortable();
  }

  @Override
  public Source scan(Scan scan, ScanContext context) {
    return table.scan(scan, context);
  }

  @Override
  public StagedWrite write(SessionContext session) {
    return table.write(session);
  }
}
