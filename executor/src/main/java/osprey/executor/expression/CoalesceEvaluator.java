package osprey.executor.expression;

import java.util.List;
import osprey.executor.pipeline.RowNumbers;
import osprey.spi.type.Type;
import osprey.spi.vector.Batch;
import osprey.spi.vector.FlatVector;
import osprey.spi.vector.Vector;

final class CoalesceEvaluator implements Evaluator {
  private final List<Guarded> choices;
  private final Assembler assembler;
  private final OpenRows open = new OpenRows();

  CoalesceEvaluator(List<Guarded> choices, Type type) {
    this.choices = choices;
    this.assembler = new Assembler(type);
  }

  @Override
  public Vector evaluate(Batch batch) {
    int rowCount = batch.rowCount();
    open.start(rowCount);
    assembler.start(rowCount);
    for (int index = 0; index < choices.size() && open.count > 0; index++) {
      FlatVector piece = choices.get(index).evaluateFlat(batch, open.rows, open.count);
      boolean[] nulls = piece.nulls();
      int missing = nulls == null ? 0 : RowNumbers.where(nulls, true, open.count, open.positions);
      if (missing == 0 && open.count == rowCount) {
        return piece;
      }
      // The rows that are NULL here are put again by the next choice.
      assembler.put(open.rows, open.count, piece);
      RowNumbers.compose(open.rows, open.positions, missing, open.rows);
      open.count = missing;
    }
    return assembler.build(rowCount);
  }
}
