package osprey.planner.algebra;

import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.calcite.rex.RexNode;

/// UNION ALL of inputs that have the same types.
public final class UnionRel extends Rel {
  public UnionRel(List<Rel> inputs) {
    super(inputs, inputs.getFirst().types());
  }

  @Override
  public Rel rebuild(List<Rel> newInputs, UnaryOperator<RexNode> replace) {
    return new UnionRel(newInputs);
  }
}
