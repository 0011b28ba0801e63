package osprey.catalog.transaction;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import osprey.catalog.definition.Entry;
import osprey.catalog.store.CatalogFile;
import osprey.catalog.store.Change;
import osprey.catalog.store.Snapshot;
import osprey.spi.connector.StagedWrite.StagedFile;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;

/// The committed state of a data directory, which all sessions share.
public final class Catalog implements AutoCloseable {
  /// The oids from here on are for the rules that views stand for.
  public static final long FIRST_RULE_OID = 1L << 29;

  /// The oids from here on are for the objects of external catalogs.
  public static final long FIRST_DISCOVERED_OID = 1L << 30;

  final Locks locks = new Locks();
  private final CatalogFile file;
  private final AtomicLong nextOid;
  private final AtomicLong lastPosition;
  private final List<StagedFile> published = new ArrayList<>();
  private volatile Snapshot committed;

  public Catalog(CatalogFile file, List<Entry<?>> builtIns) {
    this.file = file;
    nextOid = new AtomicLong(file.nextOid());
    lastPosition = new AtomicLong(file.lastPosition());
    committed = file.read().with(builtIns.stream().map(Change.Put::new).toList());
  }

  public Snapshot committed() {
    return committed;
  }

  public long newOid() {
    long oid = nextOid.getAndIncrement();
    if (oid >= FIRST_RULE_OID) {
      throw new OspreyException(SqlState.PROGRAM_LIMIT_EXCEEDED, "all oids have been used");
    }
    return oid;
  }

  /// A position after those of all segments so far.
  long newPosition() {
    return lastPosition.incrementAndGet();
  }

  /// Notes that a commit's promise is kept. The next commit records it, so that it costs no write
  /// of its own; until then a restart publishes the files again, which changes nothing.
  public synchronized void markPublished(List<StagedFile> files) {
    published.addAll(files);
  }

  /// @return the snapshot that the changes were applied to
  synchronized Snapshot commit(Collection<Change> changes, List<StagedFile> promised) {
    List<Change> durable = changes.stream().filter(Change::durable).toList();
    Snapshot before = committed;
    Snapshot after = before.with(changes);
    if (!durable.isEmpty() || !promised.isEmpty()) {
      file.commit(durable, nextOid.get(), promised, published);
      published.clear();
    }
    committed = after;
    return before;
  }

  @Override
  public synchronized void close() {
    try (file) {
      if (!published.isEmpty()) {
        file.commit(List.of(), nextOid.get(), List.of(), published);
      }
    }
  }
}
