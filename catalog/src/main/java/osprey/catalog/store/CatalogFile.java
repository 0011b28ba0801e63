package osprey.catalog.store;

import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;
import osprey.catalog.definition.Entry;
import osprey.catalog.definition.Segment;
import osprey.spi.connector.StagedWrite.StagedFile;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;

/// The durable part of the catalog: entries, the files of ordinary tables, and the external files
/// that commits have promised to publish.
public final class CatalogFile implements AutoCloseable {
  private static final int FORMAT_VERSION = 1;

  /// PostgreSQL keeps the oids below this for itself, and clients tell user objects by it.
  public static final long FIRST_USER_OID = 16384;

  private static final List<String> TABLES =
      List.of(
          "CREATE TABLE counter (next_oid INTEGER NOT NULL)",
          """
          CREATE TABLE entry (oid INTEGER PRIMARY KEY, parent INTEGER NOT NULL, name TEXT NOT NULL,
            owner INTEGER NOT NULL, comment TEXT, definition TEXT NOT NULL)
          """,
          """
          CREATE TABLE table_file (position INTEGER PRIMARY KEY, table_oid INTEGER NOT NULL,
            name TEXT NOT NULL, row_count INTEGER NOT NULL, bytes INTEGER NOT NULL)
          """,
          """
          CREATE TABLE publication (staged_uri TEXT NOT NULL, server TEXT NOT NULL,
            final_uri TEXT NOT NULL, PRIMARY KEY (staged_uri, server)) WITHOUT ROWID
          """);

  private final Sqlite sqlite;

  /// Opens the file, or makes it with the given entries.
  public CatalogFile(Path file, List<Entry<?>> firstEntries) {
    sqlite = new Sqlite(file, SQLiteConfig.SynchronousMode.FULL);
    int version = sqlite.query("PRAGMA user_version", row -> row.getInt(1)).getFirst();
    if (version == 0) {
      long lastOid = firstEntries.stream().mapToLong(Entry::oid).reduce(FIRST_USER_OID, Math::max);
      sqlite.atomically(
          () -> {
            TABLES.forEach(sqlite::update);
            sqlite.update("INSERT INTO counter VALUES (?)", lastOid + 1);
            firstEntries.forEach(entry -> write(new Change.Put(entry)));
            sqlite.update("PRAGMA user_version = " + FORMAT_VERSION);
          });
    } else if (version != FORMAT_VERSION) {
      sqlite.close();
      throw new OspreyException(
          SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
          "\"%s\" has format version %d, but this server reads version %d"
              .formatted(file, version, FORMAT_VERSION));
    }
  }

  public Snapshot read() {
    return Snapshot.EMPTY
        .with(sqlite.query("SELECT * FROM entry", CatalogFile::readEntry))
        .with(sqlite.query("SELECT * FROM table_file", CatalogFile::readTableFile));
  }

  public long nextOid() {
    return sqlite.query("SELECT next_oid FROM counter", row -> row.getLong(1)).getFirst();
  }

  public long lastPosition() {
    return sqlite.query("SELECT max(position) FROM table_file", row -> row.getLong(1)).getFirst();
  }

  /// The files that commits have promised and that may not have their final names yet.
  public List<StagedFile> publications() {
    return sqlite.query(
        "SELECT server, staged_uri, final_uri FROM publication",
        row -> new StagedFile(row.getString(1), row.getString(2), row.getString(3)));
  }

  /// Returns once all of it is on disk.
  ///
  /// @param promised files to publish after this commit
  /// @param published earlier promises that have been kept
  public void commit(
      List<Change> changes, long nextOid, List<StagedFile> promised, List<StagedFile> published) {
    sqlite.atomically(
        () -> {
          changes.forEach(this::write);
          sqlite.update("UPDATE counter SET next_oid = ?1 WHERE next_oid <> ?1", nextOid);
          for (StagedFile file : published) {
            sqlite.update(
                "DELETE FROM publication WHERE staged_uri = ? AND server = ?",
                file.stagedUri(),
                file.server());
          }
          for (StagedFile file : promised) {
            sqlite.update(
                "INSERT INTO publication VALUES (?, ?, ?)",
                file.stagedUri(),
                file.server(),
                file.finalUri());
          }
        });
  }

  private void write(Change change) {
    switch (change) {
      case Change.Put(Entry<?> entry) ->
          sqlite.update(
              "REPLACE INTO entry VALUES (?, ?, ?, ?, ?, ?)",
              entry.oid(),
              entry.parent(),
              entry.name(),
              entry.owner(),
              entry.comment(),
              StoredForm.write(entry.definition()));
      case Change.Remove remove -> sqlite.update("DELETE FROM entry WHERE oid = ?", remove.oid());
      case Change.SetSegment set -> writeSegment(set.target(), set.segment());
    }
  }

  private void writeSegment(Change.Target target, @Nullable Segment segment) {
    switch (segment) {
      case null -> sqlite.update("DELETE FROM table_file WHERE position = ?", target.position());
      case Segment.File file ->
          sqlite.update(
              "REPLACE INTO table_file VALUES (?, ?, ?, ?, ?)",
              target.position(),
              target.oid(),
              file.name(),
              file.rowCount(),
              file.bytes());
      case Segment.Held _ -> throw new IllegalStateException("rows must be in a file by commit");
    }
  }

  private static Change readEntry(ResultSet row) throws SQLException {
    long oid = row.getLong("oid");
    return new Change.Put(
        new Entry<>(
            oid,
            row.getLong("parent"),
            row.getString("name"),
            row.getLong("owner"),
            Entry.Lifetime.STORED,
            row.getString("comment"),
            StoredForm.read(oid, row.getString("definition"))));
  }

  private static Change readTableFile(ResultSet row) throws SQLException {
    return new Change.SetSegment(
        new Change.Target(row.getLong("table_oid"), row.getLong("position")),
        new Segment.File(row.getString("name"), row.getLong("row_count"), row.getLong("bytes")),
        true);
  }

  @Override
  public void close() {
    sqlite.close();
  }
}
