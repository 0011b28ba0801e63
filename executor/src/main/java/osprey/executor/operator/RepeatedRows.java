package osprey.executor.operator;

import java.util.Arrays;
import java.util.List;
import osprey.executor.pipeline.BatchGatherer;
import osprey.executor.pipeline.RowNumbers;
import osprey.spi.type.Type;
import osprey.spi.vector.Batch;
import osprey.spi.vector.Vector;
import osprey.spi.vector.VectorBuilder;

/// Builds batches in which input rows repeat beside new columns.
final class RepeatedRows {
  private final List<VectorBuilder> added;
  private final BatchGatherer gatherer;
  private final int[] inputRows = RowNumbers.buffer();
  private int count;

  RepeatedRows(int inputWidth, List<Type> outputTypes) {
    added = outputTypes.stream().skip(inputWidth).map(VectorBuilder::of).toList();
    gatherer = new BatchGatherer(inputWidth);
  }

  /// Starts a batch, which ends the life of the last.
  void clear() {
    added.forEach(VectorBuilder::clear);
    count = 0;
  }

  int room() {
    return Batch.MAX_ROWS - count;
  }

  /// Adds rows, for which the caller appends as many values to each new column.
  void repeat(int inputRow, int times) {
    Arrays.fill(inputRows, count, count + times, inputRow);
    count += times;
  }

  VectorBuilder column(int index) {
    return added.get(index);
  }

  /// Appends consecutive rows of a batch to the new columns from `firstColumn` on.
  void append(int firstColumn, Batch source, int from, int length) {
    for (int i = 0; i < source.columns().length; i++) {
      if (from == 0) {
        added.get(firstColumn + i).appendAll(source.column(i), length);
      } else {
        added
            .get(firstColumn + i)
            .appendRows(source.column(i), RowNumbers.range(from, length), length);
      }
    }
  }

  void appendNulls(int firstColumn, int width, int length) {
    for (VectorBuilder column : added.subList(firstColumn, firstColumn + width)) {
      for (int row = 0; row < length; row++) {
        column.appendNull();
      }
    }
  }

  Batch build(Batch input) {
    int width = input.columns().length;
    Vector[] columns =
        Arrays.copyOf(gatherer.take(input, inputRows, count).columns(), width + added.size());
    for (int i = 0; i < added.size(); i++) {
      columns[width + i] = added.get(i).build();
    }
    return new Batch(columns, count);
  }
}
