package osprey.connector.jdbc;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import osprey.connector.jdbc.query.Parameter;
import osprey.connector.jdbc.remote.Endpoint;
import osprey.connector.jdbc.remote.Link;
import osprey.spi.connector.BatchWriter;
import osprey.spi.connector.RemoteWrite;
import osprey.spi.error.OspreyException;
import osprey.spi.session.SessionContext;
import osprey.spi.type.Column;
import osprey.spi.vector.Batch;

/// One statement's INSERTs. A transaction's first write to a database owns the remote transaction,
/// and each later one is a savepoint in it.
final class JdbcWrite implements RemoteWrite {
  private final Database database;
  private final String insert;
  private final List<Column> columns;
  private final SessionContext session;
  private final @Nullable JdbcWrite earlier;
  private final Link link;
  private volatile @Nullable Savepoint savepoint;
  private volatile boolean started;

  /// Whether the next write on the link has sent rows, and has not been aborted.
  private volatile boolean overtaken;

  JdbcWrite(Database database, String insert, List<Column> columns, SessionContext session) {
    this.database = database;
    this.insert = insert;
    this.columns = columns;
    this.session = session;
    earlier = latest(database.profile().endpoint(), session).orElse(null);
    link = earlier == null ? database.newLink() : earlier.link;
  }

  /// The last of the session's uncommitted writes to a database.
  static Optional<JdbcWrite> latest(Endpoint endpoint, SessionContext session) {
    return session.service(RemoteWrite.Pending.class).writes().reversed().stream()
        .filter(JdbcWrite.class::isInstance)
        .map(JdbcWrite.class::cast)
        .filter(write -> write.link.endpoint().equals(endpoint))
        .findFirst();
  }

  Link link() {
    return link;
  }

  /// Refuses a query that should see the rows up to this write, and would see later ones too.
  void checkReadable() {
    if (overtaken) {
      throw OspreyException.unsupported(
              "starting to read %s while the statement writes to it, after an earlier write,"
                  .formatted(link.endpoint()))
          .withHint("Commit first, or copy the rows to a temporary table.");
    }
  }

  @Override
  public BatchWriter newWriter() {
    List<Parameter.Binder> binders =
        columns.stream()
            .map(column -> new Parameter.Binder(database.dialect(), column.type()))
            .toList();
    return new BatchWriter() {
      @Override
      public void write(Batch batch) {
        link.run(
            database.profile().watchdog(),
            session::checkCancelled,
            connection -> send(connection, batch, binders));
      }

      // Each batch has already been sent.
      @Override
      public void finish() {}
    };
  }

  private void begin(Connection connection) throws SQLException {
    if (connection.getAutoCommit()) {
      throw OspreyException.unsupported(
          "writing to %s, which has no transactions,".formatted(link.endpoint()));
    }
    if (earlier != null) {
      savepoint = connection.setSavepoint();
      earlier.overtaken = true;
    }
    started = true;
  }

  private void send(Connection connection, Batch batch, List<Parameter.Binder> binders)
      throws SQLException {
    if (!started) {
      begin(connection);
    }
    int batchSize = Math.max(1, database.profile().batchSize());
    try (PreparedStatement statement = connection.prepareStatement(insert)) {
      link.watch(statement);
      for (int row = 0; row < batch.rowCount(); row++) {
        for (int column = 0; column < binders.size(); column++) {
          binders.get(column).bind(statement, column + 1, batch.column(column).get(row));
        }
        statement.addBatch();
        if ((row + 1) % batchSize == 0 || row + 1 == batch.rowCount()) {
          statement.executeBatch();
        }
      }
    }
  }

  @Override
  public void commit() {
    if (earlier == null) {
      try (link) {
        link.commit();
      }
    }
  }

  @Override
  public void abort() {
    if (earlier == null) {
      link.close();
      return;
    }
    earlier.overtaken = false;
    Savepoint start = savepoint;
    if (start != null) {
      link.rollbackTo(start);
    }
  }
}
