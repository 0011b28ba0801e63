package osprey.executor.operator;

import java.util.List;
import org.jspecify.annotations.Nullable;
import osprey.executor.expression.Evaluator;
import osprey.executor.expression.Evaluators;
import osprey.executor.pipeline.Operator;
import osprey.executor.plan.Expression.FunctionCall;
import osprey.executor.plan.PlanNode.Expand;
import osprey.functions.call.SetKernel;
import osprey.spi.vector.Batch;
import osprey.spi.vector.LongBuilder;
import osprey.spi.vector.Vector;

/// Runs set-returning calls in lockstep for each input row.
public final class Expander implements Operator {
  /// One call, and how far its present set has been read.
  private static final class SetReader {
    final SetKernel kernel;
    final List<Evaluator> arguments;
    final int width;
    Vector[] values = new Vector[0];

    /// Null once the set has ended.
    @Nullable Batch batch;

    int position;

    SetReader(FunctionCall call, Evaluators evaluators) {
      kernel = evaluators.functions().setKernel(call.call(), evaluators.session());
      arguments = evaluators.compile(call.arguments());
      width = Expand.columnTypes(call.call()).size();
    }

    void open(int row) {
      kernel.open(values, row);
      batch = Batch.EMPTY;
      position = 0;
    }

    /// How many rows can be taken at once, which is 0 at the end.
    int available() {
      if (batch != null && position == batch.rowCount()) {
        batch = kernel.next();
        position = 0;
      }
      return batch == null ? 0 : batch.rowCount() - position;
    }
  }

  private final List<SetReader> sets;
  private final boolean ordinality;
  private final RepeatedRows output;
  private Batch input = Batch.EMPTY;
  private int row;
  private long ordinal;

  public Expander(Expand node, Evaluators evaluators) {
    sets = node.calls().stream().map(call -> new SetReader(call, evaluators)).toList();
    ordinality = node.ordinality();
    output = new RepeatedRows(node.input().types().size(), node.types());
  }

  @Override
  public Batch process(Batch batch) {
    input = batch;
    sets.forEach(set -> set.values = Evaluator.evaluateAll(set.arguments, batch));
    moveTo(0);
    return step();
  }

  @Override
  public @Nullable Batch more() {
    return row < input.rowCount() ? step() : null;
  }

  private void moveTo(int next) {
    row = next;
    ordinal = 0;
    if (row < input.rowCount()) {
      sets.forEach(set -> set.open(next));
    }
  }

  private Batch step() {
    output.clear();
    while (row < input.rowCount() && output.room() > 0) {
      int length = Integer.MAX_VALUE;
      for (SetReader set : sets) {
        int available = set.available();
        length = available == 0 ? length : Math.min(length, available);
      }
      if (length == Integer.MAX_VALUE) {
        moveTo(row + 1);
      } else {
        append(Math.min(length, output.room()));
      }
    }
    return output.build(input);
  }

  private void append(int length) {
    output.repeat(row, length);
    int column = 0;
    for (SetReader set : sets) {
      if (set.batch == null) {
        output.appendNulls(column, set.width, length);
      } else {
        output.append(column, set.batch, set.position, length);
        set.position += length;
      }
      column += set.width;
    }
    for (int i = 0; ordinality && i < length; i++) {
      ((LongBuilder) output.column(column)).appendLong(++ordinal);
    }
  }
}
