package osprey.executor.expression;

import java.util.Set;
import osprey.executor.pipeline.BatchGatherer;
import osprey.spi.vector.Batch;
import osprey.spi.vector.FlatVector;
import osprey.spi.vector.Gatherer;
import osprey.spi.vector.Vector;

/// A part of a conditional expression, which is computed in only some rows of the batch.
final class Guarded {
  private final Evaluator evaluator;
  private final int[] columns;
  private final BatchGatherer gatherers;
  private final Gatherer flattener = new Gatherer();

  Guarded(Evaluator evaluator, Set<Integer> columns) {
    this.evaluator = evaluator;
    this.columns = columns.stream().mapToInt(Integer::intValue).toArray();
    this.gatherers = new BatchGatherer(columns.size());
  }

  /// Its values in the given ascending rows, packed.
  Vector evaluate(Batch batch, int[] rows, int count) {
    return evaluator.evaluate(narrow(batch, rows, count));
  }

  FlatVector evaluateFlat(Batch batch, int[] rows, int count) {
    return flattener.flatten(evaluate(batch, rows, count), count);
  }

  /// Writes the positions in `rows` at which it is true, and returns how many they are.
  int select(Batch batch, int[] rows, int count, int[] positions) {
    return evaluator.select(narrow(batch, rows, count), positions);
  }

  private Batch narrow(Batch batch, int[] rows, int count) {
    if (count == batch.rowCount()) {
      return batch;
    }
    Vector[] narrowed = new Vector[batch.columns().length];
    for (int i = 0; i < columns.length; i++) {
      narrowed[columns[i]] = gatherers.column(i).take(batch.column(columns[i]), rows, count);
    }
    return new Batch(narrowed, count);
  }
}
