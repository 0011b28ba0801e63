package osprey.storage;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import osprey.catalog.ddl.Drops;
import osprey.catalog.definition.Entry;
import osprey.catalog.definition.Form;
import osprey.catalog.definition.RelationDefinition;
import osprey.catalog.definition.Segment;
import osprey.catalog.resolve.SessionCatalog;
import osprey.catalog.resolve.StatementCatalog;
import osprey.catalog.store.Change;
import osprey.catalog.store.Snapshot;
import osprey.catalog.transaction.Transaction;
import osprey.spi.connector.ErrorLog;
import osprey.spi.connector.RemoteWrite;
import osprey.spi.connector.StagedWrite;
import osprey.spi.connector.StagedWrite.StagedFile;
import osprey.spi.connector.UncommittedFiles;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.session.SessionContext;
import osprey.storage.table.SegmentEditor;
import osprey.storage.table.StoredTable;
import osprey.storage.table.TableWrite;

/// A session's work on its database. A transaction starts when the one before it ends.
///
/// One thread calls it at a time, but for `service`.
public final class DatabaseSession implements AutoCloseable {
  /// A state of the transaction to roll back to.
  public record Savepoint(Transaction.Mark mark, int stagedCount, int remoteCount) {}

  private final Databases databases;
  private final SessionCatalog catalog;
  private final Transaction transaction;
  private final SegmentEditor segments;
  private final BadRowRouter badRows;
  private final List<StagedFile> staged = new CopyOnWriteArrayList<>();
  private final List<RemoteWrite> remoteWrites = new CopyOnWriteArrayList<>();

  DatabaseSession(Databases databases, SessionCatalog catalog) {
    this.databases = databases;
    this.catalog = catalog;
    transaction = catalog.transaction();
    segments = new SegmentEditor(transaction, databases.folder);
    badRows = new BadRowRouter(databases, transaction.holder().processId());
  }

  public long databaseOid() {
    return catalog.database().oid();
  }

  /// The definitions as the transaction would see them now. Safe on any thread.
  public Snapshot definitions() {
    return transaction.latest();
  }

  /// Takes a snapshot, whose files stay until the result is closed.
  public StatementCatalog beginStatement(SessionContext context) {
    badRows.deliverWaiting(this, context);
    return snapshot(context);
  }

  /// Keeps ordinary tables as they are now for the rest of the transaction, as REPEATABLE READ
  /// does.
  public void freezeRows() {
    transaction.freezeRows(databases.folder.pin());
  }

  /// Adds a finished write to the transaction.
  public void keep(StagedWrite write) {
    if (write instanceof TableWrite change) {
      change.applyTo(segments);
    } else if (write instanceof RemoteWrite remote) {
      remoteWrites.add(remote);
    } else {
      staged.addAll(write.stagedFiles());
    }
  }

  public Savepoint savepoint() {
    return new Savepoint(transaction.mark(), staged.size(), remoteWrites.size());
  }

  public void rollbackTo(Savepoint savepoint) {
    discardStagedFrom(savepoint.stagedCount());
    abortRemoteFrom(savepoint.remoteCount());
    transaction.rollbackTo(savepoint.mark());
  }

  /// Returns once the changes are on disk. If it fails, the transaction has ended too.
  public void commit(SessionContext context) {
    boolean committedElsewhere = false;
    try {
      badRows.deliverWaiting(this, context);
      boolean changesHere = !transaction.changes().isEmpty() || !staged.isEmpty();
      if (changesHere) {
        prepareCommit(context);
      }
      // Another database is the likelier to refuse, and until it has committed all can be undone.
      while (!remoteWrites.isEmpty()) {
        remoteWrites.removeFirst().commit();
        committedElsewhere = true;
      }
      if (changesHere) {
        databases.publications.publish(record());
      }
    } catch (OspreyException e) {
      if (committedElsewhere && e.state() != SqlState.STATEMENT_COMPLETION_UNKNOWN) {
        throw new OspreyException(
            SqlState.STATEMENT_COMPLETION_UNKNOWN,
            "the transaction has committed in another database, but not everywhere: "
                + e.getMessage(),
            e);
      }
      throw e;
    } finally {
      rollback();
    }
  }

  public void rollback() {
    discardStagedFrom(0);
    abortRemoteFrom(0);
    segments.end(List.of(), List.of());
    transaction.end();
  }

  /// Drops the session's temporary relations, as part of the transaction.
  public void discardTemporary() {
    temporaryRelations().forEach(transaction::remove);
  }

  /// The services of `SessionContext` that the catalog and the storage provide.
  public <T> T service(Class<T> type, SessionContext context) {
    ErrorLog errorLog = (table, rows, personal) -> badRows.route(table, rows, personal, context);
    UncommittedFiles uncommitted = () -> List.copyOf(staged);
    RemoteWrite.Pending pending = () -> List.copyOf(remoteWrites);
    return Stream.of(errorLog, uncommitted, pending, databases.errorLogs, databases.locationRules)
        .filter(type::isInstance)
        .map(type::cast)
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException("no session service is a " + type));
  }

  @Override
  public void close() {
    try (catalog) {
      rollback();
      discardTemporary();
      catalog.temporarySchema().ifPresent(transaction::remove);
      if (!transaction.changes().isEmpty()) {
        record();
      }
      transaction.end();
    }
  }

  StatementCatalog snapshot(SessionContext context) {
    return new StatementCatalog(
        catalog,
        context,
        (table, access, statement) -> new StoredTable(table, access, statement, databases.folder),
        databases.folder.pin());
  }

  private void prepareCommit(SessionContext context) {
    transaction.thawRows();
    try (StatementCatalog statement = snapshot(context)) {
      for (Entry<RelationDefinition> table : temporaryRelations()) {
        if (table.definition().form() instanceof Form.Ordinary(Form.OnCommit onCommit)) {
          switch (onCommit) {
            case PRESERVE_ROWS -> {}
            case DELETE_ROWS -> transaction.clearSegments(table);
            case DROP -> new Drops(statement).dropWithContents(table);
          }
        }
      }
      segments.prepareCommit(context);
    }
  }

  /// Commits.
  ///
  /// @return the external files that the commit has promised
  private List<StagedFile> record() {
    List<StagedFile> promised = List.copyOf(staged);
    List<Segment> replaced;
    try {
      replaced = transaction.commit(promised);
    } catch (OspreyException e) {
      // The commit may have reached the disk all the same, so its files stay for the next start.
      if (e.state() == SqlState.IO_ERROR) {
        staged.clear();
        segments.end(transaction.changes(), List.of());
      }
      throw e;
    }
    staged.clear();
    segments.end(transaction.changes(), replaced);
    databases.errorLogs.forget(
        transaction.changes().stream()
            .filter(Change.Remove.class::isInstance)
            .map(change -> change.target().oid())
            .toList());
    return promised;
  }

  private void abortRemoteFrom(int index) {
    while (remoteWrites.size() > index) {
      remoteWrites.removeLast().abort();
    }
  }

  private void discardStagedFrom(int index) {
    if (index < staged.size()) {
      List<StagedFile> later = staged.subList(index, staged.size());
      databases.publisher.discard(later);
      later.clear();
    }
  }

  private List<Entry<RelationDefinition>> temporaryRelations() {
    return catalog.temporarySchema().stream()
        .flatMap(schema -> transaction.snapshot().children(schema.oid(), RelationDefinition.class))
        .toList();
  }
}
