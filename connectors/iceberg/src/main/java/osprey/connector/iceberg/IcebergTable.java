package osprey.connector.iceberg;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;
import osprey.connector.file.columnar.schema.Field;
import osprey.connector.file.columnar.schema.FieldType;
import osprey.connector.file.columnar.schema.Matching;
import osprey.connector.file.format.Options;
import osprey.connector.file.scan.FileGroup;
import osprey.connector.file.scan.FileStatistics;
import osprey.connector.iceberg.metadata.TableFiles;
import osprey.connector.iceberg.metadata.TableVersion;
import osprey.connector.iceberg.read.ContentFiles;
import osprey.connector.iceberg.read.SnapshotSource;
import osprey.connector.iceberg.schema.IcebergColumn;
import osprey.connector.iceberg.schema.Predicates;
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

/// An Iceberg table, whose metadata is loaded once for each statement.
final class IcebergTable implements Table {
  private final Function<SessionContext, TableVersion> loader;
  private final List<Column> columns;
  private final SessionContext openingSession;
  private @Nullable TableVersion loaded;
  private long loadedFor;

  /// @param declared empty to take the table's own columns
  IcebergTable(
      Function<SessionContext, TableVersion> loader,
      List<Column> declared,
      SessionContext session) {
    this.loader = loader;
    this.openingSession = session;
    this.columns = !declared.isEmpty() ? declared : ownColumns(version(session));
  }

  @Override
  public List<Column> columns() {
    return columns;
  }

  @Override
  public Pushdown pushdown(Filter filter) {
    return Pushdown.INEXACT;
  }

  @Override
  public Statistics statistics(SessionContext session) {
    // Asking the planner's session for the statement's time would keep the plan from being reused.
    TableVersion table = version(openingSession);
    try {
      List<IcebergColumn> fields = fields(table);
      Set<Integer> flat =
          IntStream.range(0, fields.size())
              .boxed()
              .filter(column -> fields.get(column).field().type().isPrimitiveType())
              .collect(Collectors.toSet());
      List<FileScanTask> tasks = table.plan(Expressions.alwaysTrue(), session);
      ContentFiles contents = new ContentFiles(table, session);
      List<FileGroup> sample =
          FileStatistics.sample(tasks).stream()
              .map(task -> contents.layout(task.file(), fields, flat, Map.of()).group())
              .toList();
      return FileStatistics.scaled(
          FileStatistics.of(table.files().store(), sample, session),
          tasks.stream().mapToLong(task -> task.file().recordCount()).sum());
    } catch (OspreyException _) {
      // A file that cannot be read fails the scan that needs it, if one does.
      session.checkCancelled();
      return new Statistics(table.total("total-records"), Map.of());
    }
  }

  @Override
  public boolean isPortable() {
    TableFiles files = version(openingSession).files();
    return files.isShared(files.bounds().folder());
  }

  @Override
  public Source scan(Scan scan, ScanContext context) {
    SessionContext session = context.session();
    TableVersion table = version(session);
    List<IcebergColumn> fields = fields(table);
    Expression filter = new Predicates(fields, table.metadata().schema()).of(scan.filters());
    return new SnapshotSource(table, table.plan(filter, session), fields, scan, session);
  }

  @Override
  public synchronized Map<String, String> explain(Scan scan) {
    return loaded == null || loaded.snapshot() == null
        ? Map.of()
        : Map.of("Iceberg Snapshot", Long.toString(loaded.snapshot().snapshotId()));
  }

  @Override
  public StagedWrite write(SessionContext session) {
    throw TableFiles.readOnly();
  }

  private synchronized TableVersion version(SessionContext session) {
    if (loaded == null || loadedFor != session.statementStart()) {
      loaded = loader.apply(session);
      loadedFor = session.statementStart();
    }
    return loaded;
  }

  private static List<Column> ownColumns(TableVersion table) {
    return table.schema().columns().stream()
        .map(field -> new Column(field.name(), IcebergColumn.naturalType(field)))
        .toList();
  }

  /// Columns find their fields by name.
  private List<IcebergColumn> fields(TableVersion table) {
    List<NestedField> fields = table.schema().columns();
    int[] positions =
        Matching.NAME_OR_NULL.match(
            columns,
            fields.stream()
                .map(field -> new Field(field.name(), new FieldType.Scalar(Type.UNKNOWN)))
                .toList());
    List<IcebergColumn> found = new ArrayList<>();
    for (Column column : columns) {
      if (positions[found.size()] == Matching.ABSENT) {
        throw new OspreyException(
                SqlState.UNDEFINED_COLUMN,
                "column \"%s\" does not exist in Iceberg table \"%s\""
                    .formatted(column.name(), table.metadata().location()))
            .withHint(
                Options.suggestion(column.name(), fields.stream().map(NestedField::name).toList()));
      }
      found.add(new IcebergColumn(fields.get(positions[found.size()]), column.type()));
    }
    return found;
  }
}
