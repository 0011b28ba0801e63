package osprey.catalog.resolve;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import osprey.catalog.definition.Definition;
import osprey.catalog.definition.Definition.Database;
import osprey.catalog.definition.Entry;
import osprey.catalog.definition.ObjectClass;
import osprey.catalog.transaction.Catalog;
import osprey.catalog.transaction.LockMode;
import osprey.catalog.transaction.LockStatus;
import osprey.catalog.transaction.Transaction;
import osprey.functions.text.Identifiers;
import osprey.spi.session.SessionContext;

/// One session's hold on the catalog: its database, its transaction and its temporary schema.
public final class SessionCatalog implements AutoCloseable {
  private static final AtomicLong SESSION_NUMBERS = new AtomicLong();

  private record ParsedPath(String setting, String user, List<String> names) {}

  private final Sources sources;
  private final Transaction transaction;

  /// Holds a lock on the database for as long as the session lasts, so that none can drop it.
  private final Transaction occupancy;

  private final Entry<Database> database;
  private final String temporarySchemaName = "pg_temp_" + SESSION_NUMBERS.incrementAndGet();
  private volatile ParsedPath searchPath = new ParsedPath("", "", List.of());

  /// Fails with 3D000 if there is no such database.
  public SessionCatalog(Catalog catalog, Sources sources, String databaseName, int processId) {
    this.sources = sources;
    occupancy = new Transaction(catalog, new LockStatus.Holder(processId, Entry.SHARED));
    Optional<Entry<Database>> found =
        occupancy.lockFound(
            snapshot -> snapshot.child(Entry.SHARED, Database.class, databaseName),
            LockMode.DEPEND,
            () -> {});
    if (found.isEmpty()) {
      occupancy.end();
      throw ObjectClass.DATABASE.missing(databaseName);
    }
    database = found.get();
    transaction = new Transaction(catalog, new LockStatus.Holder(processId, database.oid()));
  }

  public Transaction transaction() {
    return transaction;
  }

  public Entry<Database> database() {
    return database;
  }

  public String temporarySchemaName() {
    return temporarySchemaName;
  }

  /// As the transaction has it.
  public Optional<Entry<Definition.Schema>> temporarySchema() {
    return transaction
        .snapshot()
        .child(database.oid(), Definition.Schema.class, temporarySchemaName);
  }

  Sources sources() {
    return sources;
  }

  List<String> searchPath(SessionContext session) {
    String setting = session.setting("search_path");
    ParsedPath path = searchPath;
    if (!path.setting().equals(setting) || !path.user().equals(session.user())) {
      List<String> names =
          Identifiers.split(setting, ',').orElse(List.of()).stream()
              .map(name -> name.equals("$user") ? session.user() : name)
              .toList();
      path = new ParsedPath(setting, session.user(), names);
      searchPath = path;
    }
    return path.names();
  }

  @Override
  public void close() {
    occupancy.end();
  }
}
