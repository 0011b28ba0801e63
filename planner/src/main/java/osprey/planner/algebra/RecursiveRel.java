package osprey.planner.algebra;

import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.calcite.rex.RexNode;

/// The seed's rows, then the step's over its `WorkTableRel` until it finds no more.
public final class RecursiveRel extends Rel {
  private final int recursionId;
  private final boolean all;

  /// @param all whether repeated rows are kept
  public RecursiveRel(int recursionId, Rel seed, Rel step, boolean all) {
    super(List.of(seed, step), seed.types());
    this.recursionId = recursionId;
    this.all = all;
  }

  public int recursionId() {
    return recursionId;
  }

  public boolean all() {
    return all;
  }

  @Override
  public Rel rebuild(List<Rel> newInputs, UnaryOperator<RexNode> replace) {
    return new RecursiveRel(recursionId, newInputs.getFirst(), newInputs.getLast(), all);
  }
}
