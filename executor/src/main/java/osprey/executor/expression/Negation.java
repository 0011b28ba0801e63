package osprey.executor.expression;

import osprey.spi.vector.Batch;
import osprey.spi.vector.Gatherer;
import osprey.spi.vector.LongVector;
import osprey.spi.vector.Vector;

final class Negation implements Evaluator {
  private final Evaluator operand;
  private final Gatherer gatherer = new Gatherer();
  private final Booleans result = new Booleans();

  Negation(Evaluator operand) {
    this.operand = operand;
  }

  @Override
  public Vector evaluate(Batch batch) {
    int count = batch.rowCount();
    LongVector truth = (LongVector) gatherer.flatten(operand.evaluate(batch), count);
    result.fill(count, true);
    for (int row = 0; row < count; row++) {
      result.values[row] ^= truth.values()[row];
    }
    return new LongVector(result.values, truth.nulls());
  }
}
