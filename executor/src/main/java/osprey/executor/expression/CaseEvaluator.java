package osprey.executor.expression;

import java.util.List;
import osprey.executor.pipeline.RowNumbers;
import osprey.spi.type.Type;
import osprey.spi.vector.Batch;
import osprey.spi.vector.Vector;

final class CaseEvaluator implements Evaluator {
  private final List<Guarded> conditions;
  private final List<Guarded> results;
  private final Guarded otherwise;
  private final Assembler assembler;
  private final OpenRows open = new OpenRows();
  private int[] taken = new int[0];

  CaseEvaluator(List<Guarded> conditions, List<Guarded> results, Guarded otherwise, Type type) {
    this.conditions = conditions;
    this.results = results;
    this.otherwise = otherwise;
    this.assembler = new Assembler(type);
  }

  @Override
  public Vector evaluate(Batch batch) {
    int rowCount = batch.rowCount();
    open.start(rowCount);
    assembler.start(rowCount);
    taken = taken.length < rowCount ? new int[open.rows.length] : taken;
    for (int branch = 0; branch <= conditions.size() && open.count > 0; branch++) {
      boolean last = branch == conditions.size();
      int count = open.count;
      int[] rows = open.rows;
      if (!last) {
        count = conditions.get(branch).select(batch, open.rows, open.count, open.positions);
        RowNumbers.compose(open.rows, open.positions, count, taken);
        rows = taken;
        open.close(count);
      }
      if (count > 0) {
        Vector piece = (last ? otherwise : results.get(branch)).evaluate(batch, rows, count);
        if (count == rowCount) {
          return piece;
        }
        assembler.put(rows, count, piece);
      }
    }
    return assembler.build(rowCount);
  }
}
