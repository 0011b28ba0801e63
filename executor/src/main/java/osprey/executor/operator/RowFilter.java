package osprey.executor.operator;

import osprey.executor.expression.Selector;
import osprey.executor.pipeline.BatchGatherer;
import osprey.executor.pipeline.Operator;
import osprey.executor.pipeline.RowNumbers;
import osprey.spi.vector.Batch;

public final class RowFilter implements Operator {
  private final Selector condition;
  private final BatchGatherer gatherer;
  private int[] rows = new int[0];

  public RowFilter(Selector condition, int columnCount) {
    this.condition = condition;
    this.gatherer = new BatchGatherer(columnCount);
  }

  @Override
  public Batch process(Batch input) {
    rows =
        rows.length < input.rowCount() ? new int[RowNumbers.capacityFor(input.rowCount())] : rows;
    return gatherer.select(input, rows, condition.select(input, rows));
  }
}
