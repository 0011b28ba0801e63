package osprey.tests.conformance;

import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.atomic.AtomicInteger;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.TypeInfo;
import org.postgresql.jdbc.PgResultSet;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;
import osprey.tests.harness.Sql;
import osprey.tests.harness.TestServer;

/// A connection to Osprey or PostgreSQL, in a schema of its own that holds the fixture's tables. It
/// gives each statement's outcome as lines of text that are the same on both.
final class Session implements AutoCloseable {
  private static final int FIRST_USER_OID = 16_384;
  private static final AtomicInteger SCHEMAS = new AtomicInteger();

  private final Connection connection;

  Session(Connection connection) throws IOException, SQLException {
    this.connection = connection;
    require(
        "SET TIME ZONE 'UTC'; CREATE SCHEMA script_%1$d; SET search_path = script_%1$d"
            .formatted(SCHEMAS.incrementAndGet()));
    require(Script.fixture());
  }

  static Session onOsprey(boolean optimizer) throws IOException, SQLException {
    var session =
        new Session(
            TestServer.shared().connect(TestServer.DATABASE, Map.of("preferQueryMode", "simple")));
    session.require("SET osprey.optimizer = " + optimizer);
    return session;
  }

  /// The columns and rows of a query, the count of a command, or the SQLSTATE of an error. Rows are
  /// sorted unless the query orders them.
  List<String> outcome(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.setEscapeProcessing(false);
      if (!statement.execute(sql)) {
        return List.of("done " + statement.getUpdateCount());
      }
      ResultSet result = statement.getResultSet();
      List<String> lines = new ArrayList<>(Sql.rows(result));
      lines.replaceAll(line -> line.replace("\n", "\\n"));
      if (!isOrdered(sql)) {
        lines.sort(null);
      }
      lines.addFirst(header(result.unwrap(PgResultSet.class)));
      return lines;
    } catch (PSQLException failure) {
      ServerErrorMessage error = failure.getServerErrorMessage();
      if (error == null) {
        throw failure;
      }
      return List.of("error " + error.getSQLState());
    }
  }

  /// The names and types of the columns. A table's row type counts as `record`.
  private String header(PgResultSet result) throws SQLException {
    TypeInfo types = connection.unwrap(BaseConnection.class).getTypeInfo();
    ResultSetMetaData columns = result.getMetaData();
    var header = new StringJoiner(", ", "[", "]");
    for (int i = 1; i <= columns.getColumnCount(); i++) {
      int oid = result.getColumnOID(i);
      header.add(
          columns.getColumnLabel(i)
              + " "
              + (oid < FIRST_USER_OID ? types.getPGType(oid) : "record"));
    }
    return header.toString();
  }

  /// Whether an ORDER BY stands outside all parentheses.
  private static boolean isOrdered(String sql) {
    int last = sql.lastIndexOf("ORDER BY");
    return last >= 0
        && sql.chars().skip(last).map(each -> each == '(' ? 1 : each == ')' ? -1 : 0).sum() == 0;
  }

  private void require(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
