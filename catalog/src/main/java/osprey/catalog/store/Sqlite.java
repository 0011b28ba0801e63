package osprey.catalog.store;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteErrorCode;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;

/// A SQLite file that one thread uses at a time, with its failures as SQLSTATEs.
public final class Sqlite implements AutoCloseable {
  /// Makes an object of the current row.
  public interface RowReader<T> {
    T read(ResultSet row) throws SQLException;
  }

  private final Path file;
  private final Connection connection;
  private final Map<String, PreparedStatement> statements = new HashMap<>();

  public Sqlite(Path file, SQLiteConfig.SynchronousMode synchronous) {
    this.file = file;
    SQLiteConfig config = new SQLiteConfig();
    config.setLockingMode(SQLiteConfig.LockingMode.EXCLUSIVE);
    config.setGetGeneratedKeys(false);
    try {
      connection = config.createConnection("jdbc:sqlite:" + file.toUri());
    } catch (SQLException e) {
      throw failure(e);
    }
    // After the locking mode, so that the log's index stays in memory and a full disk can be read.
    query("PRAGMA journal_mode = WAL", row -> row.getString(1));
    update("PRAGMA synchronous = " + synchronous.getValue());
  }

  /// Makes all of the updates, or none.
  public synchronized void atomically(Runnable updates) {
    update("BEGIN");
    try {
      updates.run();
      update("COMMIT");
    } catch (RuntimeException e) {
      try {
        update("ROLLBACK");
      } catch (OspreyException alreadyRolledBack) {
        e.addSuppressed(alreadyRolledBack);
      }
      throw e;
    }
  }

  public synchronized void update(String sql, @Nullable Object... parameters) {
    try {
      prepare(sql, parameters).executeUpdate();
    } catch (SQLException e) {
      // The driver may have finalised a statement that failed.
      statements.remove(sql);
      throw failure(e);
    }
  }

  public synchronized <T> List<T> query(
      String sql, RowReader<T> reader, @Nullable Object... parameters) {
    try (ResultSet rows = prepare(sql, parameters).executeQuery()) {
      List<T> result = new ArrayList<>();
      while (rows.next()) {
        result.add(reader.read(rows));
      }
      return result;
    } catch (SQLException e) {
      statements.remove(sql);
      throw failure(e);
    }
  }

  private PreparedStatement prepare(String sql, @Nullable Object[] parameters) throws SQLException {
    PreparedStatement statement = statements.get(sql);
    if (statement == null) {
      statement = connection.prepareStatement(sql);
      statements.put(sql, statement);
    }
    for (int i = 0; i < parameters.length; i++) {
      statement.setObject(i + 1, parameters[i]);
    }
    return statement;
  }

  private OspreyException failure(SQLException cause) {
    SqlState state =
        switch (SQLiteErrorCode.getErrorCode(cause.getErrorCode())) {
          case SQLITE_FULL -> SqlState.DISK_FULL;
          case SQLITE_CORRUPT, SQLITE_NOTADB -> SqlState.DATA_CORRUPTED;
          default -> SqlState.IO_ERROR;
        };
    return new OspreyException(
        state, "could not access \"%s\": %s".formatted(file, cause.getMessage()), cause);
  }

  @Override
  public synchronized void close() {
    try {
      connection.close();
    } catch (SQLException e) {
      throw failure(e);
    }
  }
}
