package osprey.planner.algebra;

import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/// A WITH query. Use the same object for every mention; the optimiser decides whether to run its
/// plan once or to copy it into each.
public final class SharedRel extends Rel {
  private final Rel plan;
  private final @Nullable Boolean materialized;

  /// @param materialized null where the query leaves it open
  public SharedRel(Rel plan, @Nullable Boolean materialized) {
    super(plan.getCluster(), plan.types());
    this.plan = plan;
    this.materialized = materialized;
  }

  public Rel plan() {
    return plan;
  }

  public @Nullable Boolean materialized() {
    return materialized;
  }

  @Override
  public Rel rebuild(List<Rel> newInputs, UnaryOperator<RexNode> replace) {
    return this;
  }
}
