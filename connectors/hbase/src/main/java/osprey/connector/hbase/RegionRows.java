package osprey.connector.hbase;

import java.io.IOException;
import java.util.List;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.jspecify.annotations.Nullable;
import osprey.connector.file.remote.Cells;
import osprey.connector.file.remote.RemoteScan;

/// The rows of one scan, which starts when they are first asked for.
final class RegionRows implements RemoteScan.Rows {
  private final Remote remote;
  private final Scan scan;

  /// For each column. The row key's family is empty.
  private final byte[][] families;

  private final byte[][] qualifiers;
  private volatile @Nullable ResultScanner scanner;

  RegionRows(Remote remote, Scan scan, List<Address> columns) {
    this.remote = remote;
    this.scan = scan;
    families = columns.stream().map(column -> column.family().toArray()).toArray(byte[][]::new);
    qualifiers =
        columns.stream().map(column -> column.qualifier().toArray()).toArray(byte[][]::new);
  }

  @Override
  public boolean fetch(Cells cells) {
    return remote.call(connection -> copy(scanner(connection), cells));
  }

  private ResultScanner scanner(Connection connection) throws IOException {
    ResultScanner open = scanner;
    if (open == null) {
      // The table borrows the connection's threads, so its scanner outlives it.
      try (var table = connection.getTable(remote.table())) {
        open = table.getScanner(scan);
      }
      scanner = open;
    }
    return open;
  }

  private boolean copy(ResultScanner rows, Cells cells) throws IOException {
    while (cells.hasRoom()) {
      Result row = rows.next();
      if (row == null || row.isCursor()) {
        return row != null;
      }
      for (int i = 0; i < families.length; i++) {
        add(row, i, cells);
      }
      cells.endRow();
    }
    return true;
  }

  private void add(Result row, int column, Cells cells) {
    if (families[column].length == 0) {
      cells.add(column, row.getRow());
      return;
    }
    Cell cell = row.getColumnLatestCell(families[column], qualifiers[column]);
    if (cell == null) {
      cells.add(column, null);
    } else {
      cells.add(
          column,
          cell.getValueArray(),
          cell.getValueOffset(),
          cell.getValueOffset() + cell.getValueLength());
    }
  }

  /// Does not wait, since the server may be the reason for closing.
  @Override
  public void close() {
    ResultScanner open = scanner;
    if (open != null) {
      Thread.startVirtualThread(open::close);
    }
  }
}
