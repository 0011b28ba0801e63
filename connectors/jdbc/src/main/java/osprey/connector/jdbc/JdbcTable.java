package osprey.connector.jdbc;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import osprey.connector.file.remote.CellDecoder;
import osprey.connector.file.remote.RemoteScan;
import osprey.connector.jdbc.query.Clause;
import osprey.connector.jdbc.query.Conditions;
import osprey.connector.jdbc.query.RemoteAggregates;
import osprey.connector.jdbc.query.SelectList;
import osprey.connector.jdbc.remote.Dialect;
import osprey.connector.jdbc.remote.Endpoint;
import osprey.connector.jdbc.remote.Names;
import osprey.connector.jdbc.remote.RemoteColumn;
import osprey.connector.jdbc.remote.RemoteTable;
import osprey.spi.connector.Aggregates;
import osprey.spi.connector.ExternalDefinition;
import osprey.spi.connector.Filter;
import osprey.spi.connector.Pushdown;
import osprey.spi.connector.Scan;
import osprey.spi.connector.ScanContext;
import osprey.spi.connector.Source;
import osprey.spi.connector.StagedWrite;
import osprey.spi.connector.Statistics;
import osprey.spi.connector.Table;
import osprey.spi.error.OspreyException;
import osprey.spi.session.SessionContext;
import osprey.spi.type.Column;

/// A remote table or named query. It asks the database for its columns once a statement needs them.
final class JdbcTable implements Table {
  private record Resource(Endpoint endpoint, Path serverFolder, String name) {}

  private final ExternalDefinition definition;
  private final Database database;
  private final JdbcProfile profile;
  private final SessionContext session;
  private final List<Names.Part> name;
  private @Nullable RemoteTable described;

  JdbcTable(ExternalDefinition definition, Database database, SessionContext session) {
    this.definition = definition;
    this.database = database;
    this.profile = database.profile();
    this.session = session;
    this.name = profile.isQuery() ? List.of() : Names.parse(profile.resource());
    if (definition.writable()) {
      refuseWritingQuery();
    }
  }

  private synchronized RemoteTable remote() {
    if (described == null) {
      described =
          session.once(
              new Resource(profile.endpoint(), profile.serverFolder(), profile.resource()),
              this::describe);
    }
    return described;
  }

  private RemoteTable describe() {
    return database.ask(
        session,
        link ->
            connection ->
                profile.isQuery()
                    ? RemoteTable.ofQuery(link, connection, profile.query())
                    : RemoteTable.ofTable(link, connection, name));
  }

  private RemoteColumn remoteColumn(int column) {
    return remote().column(columns().get(column).name());
  }

  /// The database's own, if none are declared.
  @Override
  public List<Column> columns() {
    return definition.columns().isEmpty()
        ? remote().columns().stream()
            .map(column -> new Column(column.name(), column.type()))
            .toList()
        : definition.columns();
  }

  @Override
  public Statistics statistics(SessionContext statement) {
    // MySQL would plan, and perhaps run, the parts of a query.
    if (profile.isQuery() && database.dialect() != Dialect.POSTGRESQL) {
      return Statistics.UNKNOWN;
    }
    RemoteTable table = remote();
    return new Statistics(
        database.ask(
            statement,
            link -> connection -> database.dialect().estimateRows(link, connection, table)),
        Map.of());
  }

  @Override
  public Pushdown pushdown(Filter filter) {
    return profile.pushesFilters() ? conditions().pushdown(filter) : Pushdown.UNSUPPORTED;
  }

  @Override
  public boolean computes(Aggregates aggregates) {
    return profile.pushesFilters() && translate(aggregates).isPresent();
  }

  private Optional<SelectList> translate(Aggregates aggregates) {
    return new RemoteAggregates(database.dialect(), columns(), this::remoteColumn)
        .translate(aggregates);
  }

  private Conditions conditions() {
    return new Conditions(database.dialect(), columns(), this::remoteColumn);
  }

  @Override
  public Map<String, String> explain(Scan scan) {
    Map<String, String> details = new LinkedHashMap<>();
    details.put("Remote SQL", query(scan, Clause.NONE).sql());
    profile
        .partitioning()
        .ifPresent(
            by ->
                details.put(
                    "Remote Partitions", "%d by %s".formatted(partitions().size(), by.column())));
    return details;
  }

  private List<Clause> partitions() {
    return profile.partitioning().map(by -> by.conditions(remote())).orElse(List.of(Clause.NONE));
  }

  private SelectList selectList(Scan scan) {
    if (scan.aggregates() != null) {
      return translate(scan.aggregates()).orElseThrow();
    }
    List<Column> columns = columns();
    return new SelectList(
        columns,
        RemoteScan.columnsToFetch(definition.withColumns(columns), scan).stream()
            .map(this::remoteColumn)
            .toList(),
        List.of());
  }

  private Clause query(Scan scan, Clause partition) {
    Stream<Clause> filters =
        scan.filters().stream().map(filter -> conditions().translate(filter).orElseThrow());
    return Clause.select(
        database.dialect(),
        remote(),
        selectList(scan),
        Stream.concat(filters, Stream.of(partition)).toList(),
        RemoteScan.limitToSend(definition, scan));
  }

  @Override
  public Source scan(Scan scan, ScanContext context) {
    SessionContext statement = context.session();
    SelectList list = selectList(scan);
    List<Column> columns = list.columns();
    // Only the transaction that wrote rows can see them.
    Optional<JdbcWrite> written = JdbcWrite.latest(profile.endpoint(), statement);
    String source = "\"%s\" of %s".formatted(profile.resource(), profile.endpoint());
    return new RemoteScan<Clause>(
        definition.withColumns(columns), source, profile.actsForRole(), scan, statement) {
      @Override
      protected List<Clause> split() {
        return written.isPresent() ? List.of(Clause.NONE) : partitions();
      }

      @Override
      protected Rows rows(Clause partition) {
        return new ResultRows(database, written, query(scan, partition), list.sources(), statement);
      }

      @Override
      protected CellDecoder decoder(int column) {
        return CellDecoder.ofText(columns.get(column).type(), statement);
      }
    };
  }

  @Override
  public StagedWrite write(SessionContext statement) {
    if (!definition.writable() && !definition.foreign()) {
      return Table.super.write(statement);
    }
    refuseWritingQuery();
    List<Column> columns = columns();
    String insert =
        "INSERT INTO %s (%s) VALUES (%s)"
            .formatted(
                remote().from(),
                IntStream.range(0, columns.size())
                    .mapToObj(column -> remoteColumn(column).reference())
                    .collect(Collectors.joining(", ")),
                Clause.placeholders(columns.size()));
    return new JdbcWrite(database, insert, columns, statement);
  }

  private void refuseWritingQuery() {
    if (profile.isQuery()) {
      throw OspreyException.unsupported("writing to a named query");
    }
  }
}
