package osprey.catalog.definition;

import java.util.List;
import osprey.spi.vector.Batch;

/// A run of an ordinary table's rows. It never changes; a table changes by replacing segments.
public sealed interface Segment {
  long rowCount();

  long bytes();

  /// A Parquet file in the folder of table files.
  record File(String name, long rowCount, long bytes) implements Segment {}

  /// A few rows of a temporary table, or that a transaction has yet to commit.
  record Held(List<Integer> columnNumbers, Batch rows, long bytes) implements Segment {
    @Override
    public long rowCount() {
      return rows.rowCount();
    }
  }
}
