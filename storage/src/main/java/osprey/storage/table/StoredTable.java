package osprey.storage.table;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import osprey.catalog.definition.Entry;
import osprey.catalog.definition.ObjectClass;
import osprey.catalog.definition.RelationDefinition;
import osprey.catalog.definition.Segment;
import osprey.catalog.lookup.Access;
import osprey.catalog.resolve.StatementCatalog;
import osprey.catalog.store.Snapshot;
import osprey.connector.file.scan.FileStatistics;
import osprey.spi.connector.Filter;
import osprey.spi.connector.Pushdown;
import osprey.spi.connector.Scan;
import osprey.spi.connector.ScanContext;
import osprey.spi.connector.Source;
import osprey.spi.connector.StagedWrite;
import osprey.spi.connector.Statistics;
import osprey.spi.connector.Table;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.session.SessionContext;
import osprey.spi.type.Column;
import osprey.spi.type.Type;

/// An ordinary table, as one statement sees it.
public final class StoredTable implements Table {
  private final Entry<RelationDefinition> entry;
  private final Access access;
  private final StatementCatalog statement;
  private final TableFolder folder;

  public StoredTable(
      Entry<RelationDefinition> entry,
      Access access,
      StatementCatalog statement,
      TableFolder folder) {
    this.entry = entry;
    this.access = access;
    this.statement = statement;
    this.folder = folder;
  }

  @Override
  public List<Column> columns() {
    List<Column> columns = new ArrayList<>(entry.definition().plainColumns());
    if (access.identifiesRows()) {
      columns.add(new Column("row identity", Type.INT8));
    }
    return columns;
  }

  @Override
  public Statistics statistics(SessionContext session) {
    Collection<Segment> segments = segments().values();
    long rowCount = segments.stream().mapToLong(Segment::rowCount).sum();
    Statistics ofFiles =
        FileStatistics.of(
            folder.store(),
            folder.group(TableFolder.filesAmong(segments), Layout.of(entry)),
            session);
    return new Statistics(OptionalLong.of(rowCount), ofFiles.columns());
  }

  @Override
  public Pushdown pushdown(Filter filter) {
    return Pushdown.INEXACT;
  }

  @Override
  public Source scan(Scan scan, ScanContext context) {
    Layout layout = Layout.of(entry);
    Map<Long, Source> sources = new LinkedHashMap<>();
    segments()
        .forEach(
            (position, segment) -> {
              Table table = new SegmentTable(segment, layout, folder);
              sources.put(
                  position,
                  access.identifiesRows()
                      ? new IdentifiedRows(table, position, scan, context)
                      : table.scan(scan, context));
            });
    return new Concatenation(sources);
  }

  @Override
  public StagedWrite write(SessionContext session) {
    return new TableWrite(entry, access, folder, session);
  }

  /// The statement may have waited for a lock on another table since it resolved this one.
  private Map<Long, Segment> segments() {
    Snapshot snapshot = statement.directory().snapshot();
    RelationDefinition latest =
        snapshot
            .entry(entry.oid(), RelationDefinition.class)
            .orElseThrow(() -> ObjectClass.RELATION.missing(entry.name()))
            .definition();
    if (!latest.equals(entry.definition())
        && entry.definition().columns().stream()
            .anyMatch(column -> latest.column(column.number()).isEmpty())) {
      throw new OspreyException(
          SqlState.SERIALIZATION_FAILURE,
          "a column of \"%s\" was dropped concurrently".formatted(entry.name()));
    }
    return snapshot.segments(entry.oid());
  }
}
