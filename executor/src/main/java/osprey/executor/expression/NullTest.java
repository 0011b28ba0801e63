package osprey.executor.expression;

import osprey.spi.vector.Batch;
import osprey.spi.vector.Gatherer;
import osprey.spi.vector.Vector;

final class NullTest implements Evaluator {
  private final Evaluator operand;
  private final Gatherer gatherer = new Gatherer();
  private final Booleans result = new Booleans();

  NullTest(Evaluator operand) {
    this.operand = operand;
  }

  @Override
  public Vector evaluate(Batch batch) {
    boolean[] nulls = gatherer.flatten(operand.evaluate(batch), batch.rowCount()).nulls();
    result.fill(batch.rowCount(), false);
    for (int row = 0; nulls != null && row < batch.rowCount(); row++) {
      result.values[row] = nulls[row] ? 1 : 0;
    }
    return result.vector(false);
  }
}
