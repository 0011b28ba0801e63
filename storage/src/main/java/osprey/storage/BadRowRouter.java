package osprey.storage;

import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;
import osprey.catalog.definition.Entry;
import osprey.catalog.definition.RelationDefinition;
import osprey.catalog.lookup.Access;
import osprey.catalog.resolve.ExternalTables;
import osprey.catalog.resolve.StatementCatalog;
import osprey.catalog.transaction.LockMode;
import osprey.catalog.transaction.Transaction;
import osprey.spi.connector.BatchWriter;
import osprey.spi.connector.ErrorLog;
import osprey.spi.connector.ExternalDefinition;
import osprey.spi.connector.StagedWrite;
import osprey.spi.session.SessionContext;
import osprey.spi.type.Column;
import osprey.spi.vector.Batch;
import osprey.storage.errorlog.ErrorLogs;

/// Sends the rows that a session's scans reject to their tables' logs or error tables.
///
/// An error table is written in a transaction of its own, so that the rows outlive the scan's. If
/// that one could not see or lock the table, they wait to be written in the session's.
final class BadRowRouter {
  private record Delivery(long errorTable, List<List<@Nullable Object>> rows) {}

  private final Databases databases;
  private final int processId;
  private final Queue<Delivery> waiting = new ConcurrentLinkedQueue<>();

  BadRowRouter(Databases databases, int processId) {
    this.processId = processId;
    this.databases = databases;
  }

  void route(
      ExternalDefinition definition,
      List<ErrorLog.BadRow> badRows,
      boolean personal,
      SessionContext context) {
    StatementCatalog statement = context.service(StatementCatalog.class);
    ExternalTables.Rejection rejection = statement.externalTables().rejectionOf(definition);
    Entry<RelationDefinition> table = rejection.table();
    List<List<@Nullable Object>> rows =
        badRows.stream()
            .map(bad -> ErrorLogs.row(context.statementStart(), table.name(), bad))
            .toList();
    long database = statement.directory().database().oid();
    String schema = statement.directory().nameOf(table.parent());
    String reader = personal || rejection.ownMapping() ? context.sessionUser() : null;
    switch (rejection.log()) {
      case NOWHERE -> {}
      case TABLE_LOG ->
          databases.errorLogs.append(
              ErrorLogs.Key.of(database, table.oid()), table.owner(), reader, rows);
      case PERSISTENT_LOG ->
          databases.errorLogs.append(
              ErrorLogs.Key.persistent(database, schema, table.name()),
              table.owner(),
              reader,
              rows);
      case ERROR_TABLE -> deliver(new Delivery(rejection.errorTable(), rows), context);
    }
  }

  void deliverWaiting(DatabaseSession session, SessionContext context) {
    for (Delivery delivery = waiting.poll(); delivery != null; delivery = waiting.poll()) {
      try (StatementCatalog statement = session.snapshot(context)) {
        statement.lock(delivery.errorTable(), LockMode.INSERT);
        write(delivery, session, statement);
      }
    }
  }

  private void deliver(Delivery delivery, SessionContext context) {
    try (DatabaseSession side = databases.connect(context.database(), processId);
        StatementCatalog statement = side.snapshot(context)) {
      Transaction transaction = statement.transaction();
      if (transaction.tryLock(delivery.errorTable(), LockMode.INSERT)
          && transaction
              .snapshot()
              .entry(delivery.errorTable())
              .filter(table -> !table.isTemporary())
              .isPresent()) {
        write(delivery, side, statement);
        side.commit(context);
      } else {
        waiting.add(delivery);
      }
    }
  }

  /// Writes nothing if the table has been dropped.
  private static void write(
      Delivery delivery, DatabaseSession session, StatementCatalog statement) {
    statement.catchUp();
    Optional<Entry<RelationDefinition>> table =
        statement.directory().relation(delivery.errorTable());
    if (table.isEmpty()) {
      return;
    }
    ErrorLogs.checkErrorTable(table.get());
    StagedWrite write = statement.open(table.get(), Access.INSERT).write(statement.session());
    try {
      BatchWriter writer = write.newWriter();
      Batch.ofRows(ErrorLogs.COLUMNS.stream().map(Column::type).toList(), delivery.rows())
          .forEach(writer::write);
      writer.finish();
      session.keep(write);
    } catch (RuntimeException e) {
      write.abort();
      throw e;
    }
  }
}
