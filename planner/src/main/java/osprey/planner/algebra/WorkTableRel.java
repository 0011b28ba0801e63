package osprey.planner.algebra;

import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rex.RexNode;
import osprey.spi.type.Type;

/// The rows that a recursive query's last step found.
public final class WorkTableRel extends Rel {
  private final int recursionId;

  WorkTableRel(RelOptCluster cluster, int recursionId, List<Type> types) {
    super(cluster, types);
    this.recursionId = recursionId;
  }

  public int recursionId() {
    return recursionId;
  }

  @Override
  public Rel rebuild(List<Rel> newInputs, UnaryOperator<RexNode> replace) {
    return this;
  }
}
