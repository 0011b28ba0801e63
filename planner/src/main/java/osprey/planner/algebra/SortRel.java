package osprey.planner.algebra;

import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.calcite.rex.RexNode;

public final class SortRel extends Rel {
  private final List<Ordering> order;

  public SortRel(Rel input, List<Ordering> order) {
    super(List.of(input), input.types());
    this.order = List.copyOf(order);
  }

  public List<Ordering> order() {
    return order;
  }

  @Override
  public Rel rebuild(List<Rel> newInputs, UnaryOperator<RexNode> replace) {
    return new SortRel(newInputs.getFirst(), Ordering.map(order, replace));
  }
}
