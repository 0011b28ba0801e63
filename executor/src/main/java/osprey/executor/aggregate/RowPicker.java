package osprey.executor.aggregate;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import osprey.executor.pipeline.RowNumbers;
import osprey.spi.vector.Batch;
import osprey.spi.vector.Gatherer;
import osprey.spi.vector.Selection;
import osprey.spi.vector.Vector;

/// Picks some columns of the rows that pass an aggregate's `FILTER`. A result lasts until the next.
final class RowPicker {
  private final List<Gatherer> gatherers = new ArrayList<>();
  private int[] rows = new int[0];
  private int[] picked = new int[0];

  Batch pick(Batch input, List<Integer> columns, OptionalInt filter) {
    Batch all = input.project(columns);
    if (filter.isEmpty()) {
      return all;
    }
    if (rows.length == 0) {
      rows = RowNumbers.buffer();
      picked = RowNumbers.buffer();
    }
    int count = RowNumbers.whereTrue(input.column(filter.getAsInt()), input.rowCount(), rows);
    Vector[] passed = new Vector[columns.size()];
    for (int column = 0; column < passed.length; column++) {
      if (column == gatherers.size()) {
        gatherers.add(new Gatherer());
      }
      passed[column] = gatherers.get(column).select(all.column(column), new Selection(rows, count));
    }
    return new Batch(passed, count);
  }

  /// The numbers of the rows that were picked last.
  int[] pick(int[] numbers, int count) {
    RowNumbers.compose(numbers, rows, count, picked);
    return picked;
  }
}
