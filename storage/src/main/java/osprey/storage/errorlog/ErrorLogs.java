package osprey.storage.errorlog;

import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.sqlite.SQLiteConfig;
import osprey.catalog.definition.Entry;
import osprey.catalog.definition.Form;
import osprey.catalog.definition.RelationDefinition;
import osprey.catalog.store.Snapshot;
import osprey.catalog.store.Sqlite;
import osprey.catalog.system.Cells;
import osprey.functions.text.Identifiers;
import osprey.spi.connector.ErrorLog;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.type.Column;
import osprey.spi.type.Type;
import osprey.spi.value.Bytes;

/// The rows that LOG ERRORS has kept. They are in a file of their own, outside all transactions.
public final class ErrorLogs implements AutoCloseable {
  /// The columns of a log, and of an error table.
  public static final List<Column> COLUMNS =
      List.of(
          new Column("cmdtime", Type.TIMESTAMPTZ),
          new Column("relname", Type.TEXT),
          new Column("filename", Type.TEXT),
          new Column("linenum", Type.INT4),
          new Column("bytenum", Type.INT4),
          new Column("errmsg", Type.TEXT),
          new Column("rawdata", Type.TEXT),
          new Column("rawbytes", Type.BYTEA));

  private static final Logger LOG = LoggerFactory.getLogger(ErrorLogs.class);
  private static final int PAGE_ROWS = 1000;

  /// Names a log: by its table's oid or, if it outlasts the table, by the table's name.
  ///
  /// @param relation 0 for a persistent log
  /// @param name empty unless the log is persistent
  public record Key(long database, long relation, String name) {
    public static Key of(long database, long relation) {
      return new Key(database, relation, "");
    }

    public static Key persistent(long database, String schema, String table) {
      return new Key(database, 0, Identifiers.quote(schema) + "." + Identifiers.quote(table));
    }
  }

  private record Numbered(long id, List<@Nullable Object> row) {}

  private final Sqlite sqlite;

  /// Removes the logs of what the snapshot does not have.
  public ErrorLogs(Path file, Snapshot snapshot) {
    sqlite = new Sqlite(file, SQLiteConfig.SynchronousMode.NORMAL);
    sqlite.update(
        """
        CREATE TABLE IF NOT EXISTS bad_row (id INTEGER PRIMARY KEY, database INTEGER,
          relation INTEGER, name TEXT, owner INTEGER,
          cmdtime INTEGER, relname BLOB, filename BLOB,
          linenum INTEGER, bytenum INTEGER, errmsg BLOB, rawdata BLOB, rawbytes BLOB)
        """);
    if (sqlite
        .query("SELECT 1 FROM pragma_table_info('bad_row') WHERE name = 'reader'", _ -> 1)
        .isEmpty()) {
      sqlite.update("ALTER TABLE bad_row ADD reader TEXT");
    }
    sqlite.update("CREATE INDEX IF NOT EXISTS by_log ON bad_row (relation, database, name)");
    List<Long> owners =
        sqlite.query(
            "SELECT DISTINCT iif(relation = 0, database, relation) FROM bad_row",
            row -> row.getLong(1));
    forget(owners.stream().filter(oid -> snapshot.entry(oid).isEmpty()).toList());
  }

  /// A bad row in `COLUMNS`.
  public static List<@Nullable Object> row(long statementStart, String table, ErrorLog.BadRow bad) {
    String rawData = bad.rawData();
    return Arrays.asList(
        statementStart,
        Bytes.of(table),
        Bytes.of(bad.file()),
        bad.line() > Integer.MAX_VALUE ? null : bad.line(),
        null,
        Bytes.of(bad.message()),
        rawData == null ? null : Bytes.of(rawData),
        bad.rawBytes());
  }

  public static void checkErrorTable(Entry<RelationDefinition> table) {
    if (!(table.definition().form() instanceof Form.Ordinary)
        || !types(table.definition().plainColumns()).equals(types(COLUMNS))) {
      throw new OspreyException(
              SqlState.INVALID_TABLE_DEFINITION,
              "\"%s\" cannot be used as an error table".formatted(table.name()))
          .withDetail(
              "An error table is an ordinary table with the types %s.".formatted(types(COLUMNS)));
    }
  }

  /// @param owner that of the table
  /// @param reader the only role that is to see the rows, beside superusers
  public void append(
      Key log, long owner, @Nullable String reader, List<List<@Nullable Object>> rows) {
    sqlite.atomically(
        () -> {
          for (List<@Nullable Object> row : rows) {
            List<@Nullable Object> values =
                new ArrayList<>(List.of(log.database(), log.relation(), log.name(), owner));
            row.forEach(
                value -> values.add(value instanceof Bytes bytes ? bytes.toArray() : value));
            values.add(reader);
            sqlite.update(
                "INSERT INTO bad_row VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                values.toArray());
          }
        });
  }

  /// Oldest first.
  ///
  /// @param reader null for one who sees the rows of all roles
  Stream<List<@Nullable Object>> read(Key log, @Nullable String reader) {
    return Stream.iterate(
            page(log, reader, 0),
            page -> !page.isEmpty(),
            page -> page(log, reader, page.getLast().id()))
        .flatMap(List::stream)
        .map(Numbered::row);
  }

  /// The roles that have owned the tables whose rows a log holds.
  List<Long> owners(Key log) {
    return sqlite.query(
        "SELECT DISTINCT owner FROM bad_row WHERE relation = ? AND database = ? AND name = ?",
        row -> row.getLong(1),
        log.relation(),
        log.database(),
        log.name());
  }

  void clear(Key log) {
    sqlite.update(
        "DELETE FROM bad_row WHERE relation = ? AND database = ? AND name = ?",
        log.relation(),
        log.database(),
        log.name());
  }

  /// @param database null for every database
  void clearAll(@Nullable Long database, boolean persistent) {
    sqlite.update(
        "DELETE FROM bad_row WHERE database = coalesce(?, database) AND (relation = 0) = ?",
        database,
        persistent);
  }

  /// Removes the logs of dropped tables and databases, now or else at the next start.
  public void forget(List<Long> oids) {
    try {
      for (long oid : oids) {
        sqlite.update(
            "DELETE FROM bad_row WHERE relation = ?1 OR (relation = 0 AND database = ?1)", oid);
      }
    } catch (OspreyException e) {
      LOG.warn("The error log of a dropped table stays for now: {}", e.getMessage());
    }
  }

  @Override
  public void close() {
    sqlite.close();
  }

  private List<Numbered> page(Key log, @Nullable String reader, long afterId) {
    return sqlite.query(
        "SELECT * FROM bad_row WHERE relation = ? AND database = ? AND name = ? AND coalesce(reader = ?, true) AND id > ? ORDER BY id LIMIT ?",
        ErrorLogs::readRow,
        log.relation(),
        log.database(),
        log.name(),
        reader,
        afterId,
        PAGE_ROWS);
  }

  private static Numbered readRow(ResultSet stored) throws SQLException {
    List<@Nullable Object> row = new ArrayList<>();
    for (Column column : COLUMNS) {
      Object value = stored.getObject(column.name());
      row.add(value instanceof byte[] bytes ? Bytes.of(bytes) : Cells.box(column.type(), value));
    }
    return new Numbered(stored.getLong("id"), row);
  }

  private static List<Type> types(List<Column> columns) {
    return columns.stream().map(Column::type).toList();
  }
}
