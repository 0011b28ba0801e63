package osprey.executor.expression;

import java.util.Arrays;
import java.util.List;
import osprey.executor.pipeline.RowNumbers;
import osprey.spi.vector.Batch;
import osprey.spi.vector.LongVector;
import osprey.spi.vector.Vector;

/// AND or OR, in three-valued logic.
final class Junction implements Evaluator {
  /// The value of a part that settles the whole: true for OR, false for AND.
  private final boolean decisive;

  private final List<Guarded> parts;
  private final OpenRows open = new OpenRows();
  private final Booleans result = new Booleans();
  private boolean[] selected = new boolean[0];

  Junction(boolean decisive, List<Guarded> parts) {
    this.decisive = decisive;
    this.parts = parts;
  }

  @Override
  public Vector evaluate(Batch batch) {
    open.start(batch.rowCount());
    result.fill(batch.rowCount(), !decisive);
    long settling = decisive ? 1 : 0;
    boolean hasNulls = false;
    for (int index = 0; index < parts.size() && open.count > 0; index++) {
      LongVector part = (LongVector) parts.get(index).evaluateFlat(batch, open.rows, open.count);
      hasNulls |= part.nulls() != null;
      int stillOpen = 0;
      for (int i = 0; i < open.count; i++) {
        int row = open.rows[i];
        boolean isNull = part.isNull(i);
        long value = isNull ? 1 - settling : part.values()[i];
        result.values[row] = value;
        result.nulls[row] = isNull || (result.nulls[row] && value != settling);
        open.rows[stillOpen] = row;
        stillOpen += (int) (value ^ settling);
      }
      open.count = stillOpen;
    }
    return result.vector(hasNulls);
  }

  @Override
  public int select(Batch batch, int[] rows) {
    open.start(batch.rowCount());
    return decisive ? selectAny(batch, rows) : selectAll(batch, rows);
  }

  private int selectAll(Batch batch, int[] rows) {
    for (int index = 0; index < parts.size() && open.count > 0; index++) {
      open.count = parts.get(index).select(batch, open.rows, open.count, open.positions);
      RowNumbers.compose(open.rows, open.positions, open.count, open.rows);
    }
    System.arraycopy(open.rows, 0, rows, 0, open.count);
    return open.count;
  }

  private int selectAny(Batch batch, int[] rows) {
    selected = selected.length < batch.rowCount() ? new boolean[open.rows.length] : selected;
    Arrays.fill(selected, 0, batch.rowCount(), false);
    for (int index = 0; index < parts.size() && open.count > 0; index++) {
      int passed = parts.get(index).select(batch, open.rows, open.count, open.positions);
      for (int i = 0; i < passed; i++) {
        selected[open.rows[open.positions[i]]] = true;
      }
      open.close(passed);
    }
    return RowNumbers.where(selected, true, batch.rowCount(), rows);
  }
}
