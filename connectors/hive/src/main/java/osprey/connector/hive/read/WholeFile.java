package osprey.connector.hive.read;

import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import osprey.connector.file.format.BadRows;
import osprey.connector.file.format.FileScan;
import osprey.spi.connector.BatchReader;
import osprey.spi.connector.Fragment;
import osprey.spi.vector.Selection;
import osprey.spi.vector.Vector;

/// Reads a file from end to end in one fragment, for a reader that must know each row's number.
///
/// @param pieces a scan without filters or a limit
public record WholeFile(FileScan pieces) implements FileScan {
  private record Everything() implements Fragment {}

  @Override
  public List<Fragment> fragments() {
    return List.of(new Everything());
  }

  @Override
  public BatchReader open(Fragment everything, BadRows badRows) {
    Iterator<? extends Fragment> remaining = pieces.fragments().iterator();
    return new BatchReader() {
      private BatchReader current = exhausted();

      @Override
      public int advance() {
        int rowCount = current.advance();
        while (rowCount == 0 && remaining.hasNext()) {
          close();
          current = pieces.open(remaining.next(), badRows);
          rowCount = current.advance();
        }
        return rowCount;
      }

      @Override
      public Vector read(int column, Selection rows) {
        return current.read(column, rows);
      }

      @Override
      public void close() {
        BatchReader finished = current;
        current = exhausted();
        finished.close();
      }
    };
  }

  private static BatchReader exhausted() {
    return BatchReader.of(Collections.emptyIterator());
  }
}
