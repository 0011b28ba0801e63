package osprey.planner.algebra;

import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.calcite.rex.RexNode;

public final class FilterRel extends Rel {
  private final RexNode condition;

  public FilterRel(Rel input, RexNode condition) {
    super(List.of(input), input.types());
    this.condition = condition;
  }

  /// The input itself if there are no conditions.
  public static Rel of(Rel input, List<RexNode> conditions) {
    return conditions.isEmpty() ? input : new FilterRel(input, Scalars.and(conditions));
  }

  public RexNode condition() {
    return condition;
  }

  public List<RexNode> conjuncts() {
    return Scalars.conjuncts(condition);
  }

  @Override
  public Rel rebuild(List<Rel> newInputs, UnaryOperator<RexNode> replace) {
    return new FilterRel(newInputs.getFirst(), replace.apply(condition));
  }
}
