package osprey.server.demo;

import static java.util.Objects.requireNonNullElse;

import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.apache.commons.lang3.StringUtils;

/// Prints the results of SQL in psql's layout, since the machine may have no psql.
final class ResultPrinter {
  private ResultPrinter() {}

  static void print(Connection connection, String sql, PrintWriter out) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.setEscapeProcessing(false);
      for (boolean hasRows = statement.execute(sql);
          hasRows || statement.getUpdateCount() >= 0;
          hasRows = statement.getMoreResults()) {
        if (hasRows) {
          print(statement.getResultSet(), out);
        }
      }
    } finally {
      out.flush();
    }
  }

  private static void print(ResultSet result, PrintWriter out) throws SQLException {
    ResultSetMetaData columns = result.getMetaData();
    List<List<String>> rows = new ArrayList<>();
    while (result.next()) {
      List<String> row = new ArrayList<>();
      for (int column = 1; column <= columns.getColumnCount(); column++) {
        row.add(requireNonNullElse(result.getString(column), ""));
      }
      rows.add(row);
    }
    StringJoiner heading = new StringJoiner(" | ", " ", "");
    StringJoiner rule = new StringJoiner("-+-", "-", "-");
    for (int column = 0; column < columns.getColumnCount(); column++) {
      String name = columns.getColumnLabel(column + 1);
      int width = pad(rows, column, name.length(), columns.isSigned(column + 1));
      heading.add(StringUtils.center(name, width));
      rule.add("-".repeat(width));
    }
    out.println(heading.toString().stripTrailing());
    out.println(rule);
    rows.forEach(row -> out.println((" " + String.join(" | ", row)).stripTrailing()));
    out.printf("(%d %s)%n%n", rows.size(), rows.size() == 1 ? "row" : "rows");
  }

  /// Brings a column's cells to one width, and returns it.
  private static int pad(List<List<String>> rows, int column, int minWidth, boolean isNumber) {
    int width = rows.stream().mapToInt(row -> row.get(column).length()).reduce(minWidth, Math::max);
    rows.forEach(
        row ->
            row.set(
                column,
                isNumber
                    ? StringUtils.leftPad(row.get(column), width)
                    : StringUtils.rightPad(row.get(column), width)));
    return width;
  }
}
