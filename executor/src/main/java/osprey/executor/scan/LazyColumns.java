package osprey.executor.scan;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import osprey.executor.expression.Selector;
import osprey.executor.pipeline.RowNumbers;
import osprey.spi.connector.BatchReader;
import osprey.spi.vector.Batch;
import osprey.spi.vector.Gatherer;
import osprey.spi.vector.Selection;
import osprey.spi.vector.Vector;

/// The reader's present batch, as tests narrow it down. A column is read when it is first needed,
/// and only in the rows that are left by then.
final class LazyColumns {
  private final @Nullable Vector[] vectors;

  /// How many narrowings each column's vector reflects.
  private final int[] stages;

  private final @Nullable Gatherer[] gatherers;

  /// For each narrowing, the positions that it kept, and the reader's rows that were then left.
  private final int[][] kept;

  private final int[][] readerRows;
  private int[] composed = new int[0];
  private BatchReader reader = BatchReader.of(Collections.emptyIterator());
  private Selection selection = Selection.all(0);
  private int stage;

  LazyColumns(int tableWidth, int maxNarrowings) {
    vectors = new Vector[tableWidth];
    stages = new int[tableWidth];
    gatherers = new Gatherer[tableWidth];
    kept = new int[maxNarrowings][0];
    readerRows = new int[maxNarrowings][0];
  }

  /// Moves to a reader's next batch, and returns false at the end.
  boolean advance(BatchReader source) {
    reader = source;
    Arrays.fill(vectors, null);
    stage = 0;
    selection = Selection.all(reader.advance());
    if (kept.length > 0 && kept[0].length < rowCount()) {
      int capacity = RowNumbers.capacityFor(rowCount());
      Arrays.setAll(kept, _ -> new int[capacity]);
      Arrays.setAll(readerRows, _ -> new int[capacity]);
      composed = new int[capacity];
    }
    return rowCount() > 0;
  }

  int rowCount() {
    return selection.count();
  }

  /// The rows that are left, with these columns in this order.
  Batch packed(List<Integer> columns) {
    Vector[] result = new Vector[columns.size()];
    for (int i = 0; i < result.length; i++) {
      result[i] = column(columns.get(i));
    }
    return new Batch(result, rowCount());
  }

  /// The rows that are left, with these columns at their positions in the table.
  Batch inPlace(int[] columns) {
    Vector[] result = new Vector[vectors.length];
    for (int column : columns) {
      result[column] = column(column);
    }
    return new Batch(result, rowCount());
  }

  /// Keeps the rows that pass a test of what `inPlace` gave.
  void narrow(Selector test, Batch batch) {
    int count = test.select(batch, kept[stage]);
    if (count == rowCount()) {
      return;
    }
    int[] rows = kept[stage];
    if (stage > 0) {
      rows = readerRows[stage];
      RowNumbers.compose(selection.rows(), kept[stage], count, rows);
    }
    selection = new Selection(rows, count);
    stage++;
  }

  private Vector column(int column) {
    Vector vector = vectors[column];
    if (vector == null) {
      vector = reader.read(column, selection);
    } else if (stages[column] < stage) {
      Gatherer gatherer = Objects.requireNonNullElseGet(gatherers[column], Gatherer::new);
      gatherers[column] = gatherer;
      vector = gatherer.take(vector, positionsSince(stages[column]), rowCount());
    }
    vectors[column] = vector;
    stages[column] = stage;
    return vector;
  }

  private int[] positionsSince(int earlierStage) {
    if (earlierStage == 0) {
      return selection.rows();
    }
    int[] positions = kept[stage - 1];
    for (int narrowing = stage - 2; narrowing >= earlierStage; narrowing--) {
      RowNumbers.compose(kept[narrowing], positions, rowCount(), composed);
      positions = composed;
    }
    return positions;
  }
}
