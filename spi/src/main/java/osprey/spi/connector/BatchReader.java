package osprey.spi.connector;

import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import osprey.spi.vector.Batch;
import osprey.spi.vector.Gatherer;
import osprey.spi.vector.Selection;
import osprey.spi.vector.Vector;

/// Reads a fragment a batch at a time, and a column only when asked.
///
/// The engine runs the filters: it asks for one filter's columns, then for the next one's in the
/// rows that are left, and last for the output. So a reader decodes no value that is not needed.
public interface BatchReader extends AutoCloseable {
  /// Moves to the next batch, which ends the life of the vectors of the last.
  ///
  /// @return its row count, from 1 to `Batch.MAX_ROWS`, or 0 at the end
  int advance();

  /// The selected rows of a column, packed: row `i` of the result is row `rows.rows()[i]` of the
  /// batch. Called at most once for a column in a batch, in any order of columns.
  ///
  /// @param column a position in the table, one of `Scan.columns()`
  Vector read(int column, Selection rows);

  @Override
  default void close() {}

  /// A reader over batches that hold every column of the table.
  static BatchReader of(Iterator<Batch> batches) {
    return new BatchReader() {
      private final Map<Integer, Gatherer> gatherers = new HashMap<>();
      private Batch batch = new Batch(new Vector[0], 0);

      @Override
      public int advance() {
        while (batches.hasNext()) {
          batch = batches.next();
          if (batch.rowCount() > 0) {
            return batch.rowCount();
          }
        }
        return 0;
      }

      @Override
      public Vector read(int column, Selection rows) {
        return gatherers
            .computeIfAbsent(column, _ -> new Gatherer())
            .select(batch.column(column), rows);
      }
    };
  }
}
