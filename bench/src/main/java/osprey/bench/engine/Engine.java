package osprey.bench.engine;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import osprey.bench.tpch.Format;
import osprey.bench.tpch.Table;

/// A started engine, behind a JDBC connection.
public abstract class Engine implements AutoCloseable {
  private static final int FETCH_SIZE = 10_000;

  protected final Connection connection;

  protected Engine(Connection connection) {
    this.connection = connection;
  }

  /// Makes the files in a folder queryable under a name.
  public abstract void declare(String name, Table table, Format format, Path directory)
      throws SQLException;

  /// Writes a declared table's rows, compressed with Snappy, into a folder that does not exist yet.
  public abstract void export(String name, Table table, Format format, Path directory)
      throws SQLException, IOException;

  /// Collects statistics, if the optimiser takes none from the files themselves.
  public void analyze(String name) throws SQLException {}

  public List<@Nullable Object[]> fetch(String sql) throws SQLException {
    List<@Nullable Object[]> rows = new ArrayList<>();
    query(sql, rows::add);
    return rows;
  }

  /// Like [#fetch], for a result too large to hold.
  public void stream(String sql, Consumer<@Nullable Object[]> rows) throws SQLException {
    query(sql, rows);
  }

  private void query(String sql, Consumer<@Nullable Object[]> rows) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.setFetchSize(FETCH_SIZE);
      try (ResultSet result = statement.executeQuery(sql)) {
        int width = result.getMetaData().getColumnCount();
        while (result.next()) {
          @Nullable Object[] row = new Object[width];
          for (int column = 0; column < width; column++) {
            row[column] = result.getObject(column + 1);
          }
          rows.accept(row);
        }
      }
    }
  }

  protected final void execute(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  protected static String literal(Object value) {
    return "'" + value.toString().replace("'", "''") + "'";
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
