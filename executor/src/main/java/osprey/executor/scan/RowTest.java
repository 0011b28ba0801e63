package osprey.executor.scan;

import java.util.Collection;
import org.jspecify.annotations.Nullable;
import osprey.executor.expression.Selector;
import osprey.spi.error.OspreyException;
import osprey.spi.vector.Batch;
import osprey.spi.vector.BytesVector;
import osprey.spi.vector.DictionaryVector;
import osprey.spi.vector.ObjectVector;
import osprey.spi.vector.Vector;

/// One of a lane's tests of rows, with what has been seen of its cost and its effect.
final class RowTest {
  /// Costs are relative to reading one fixed-width column and testing it.
  private static final int STRING_COST = 6;

  /// A join filter that passes more than this leaves its work to the join for a while.
  private static final double USELESS_PASS_RATE = 0.85;

  private static final int REST_BATCHES = 32;
  private static final int SAMPLE_ROWS = 8192;

  private final Selector selector;
  private final int[] columns;
  private final int operations;
  private final boolean optional;
  private double cost = 1;
  private double rowsIn = 2;
  private double rowsOut = 1;
  private int resting;

  /// @param operations roughly how many passes over its rows it makes
  /// @param optional whether the answer is the same without it
  RowTest(Selector selector, Collection<Integer> columns, int operations, boolean optional) {
    this.selector = selector;
    this.columns = columns.stream().mapToInt(Integer::intValue).toArray();
    this.operations = operations;
    this.optional = optional;
  }

  /// Tests with a lower rank drop more rows for their cost.
  double rank() {
    return cost / (1.001 - rowsOut / rowsIn);
  }

  /// Narrows the rows down. An error in the test is returned and leaves them as they were, while an
  /// error in reading is thrown.
  @Nullable OspreyException apply(LazyColumns rows) {
    if (resting > 0) {
      resting--;
      return null;
    }
    Batch batch = rows.inPlace(columns);
    try {
      rows.narrow(selector, batch);
    } catch (OspreyException e) {
      return e;
    }
    cost = costOf(batch);
    rowsIn += batch.rowCount();
    rowsOut += rows.rowCount();
    if (rowsIn > SAMPLE_ROWS) {
      resting = optional && rowsOut / rowsIn > USELESS_PASS_RATE ? REST_BATCHES : 0;
      rowsIn /= 2;
      rowsOut /= 2;
    }
    return null;
  }

  private double costOf(Batch batch) {
    if (columns.length == 1
        && batch.column(columns[0]) instanceof DictionaryVector dictionary
        && dictionary.entryCount() <= SAMPLE_ROWS) {
      return 1;
    }
    int total = operations;
    for (int column : columns) {
      Vector vector = batch.column(column);
      Vector values = vector instanceof DictionaryVector dictionary ? dictionary.entries() : vector;
      total += values instanceof BytesVector || values instanceof ObjectVector ? STRING_COST : 1;
    }
    return total;
  }
}
