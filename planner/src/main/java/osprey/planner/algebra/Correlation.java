package osprey.planner.algebra;

import java.util.List;
import org.apache.calcite.rex.RexNode;

/// The values that a subquery or the right side of a lateral join takes from its outer row: inside,
/// `Scalars.outer(slots[i])` stands for `arguments[i]`, which is an expression over that row. A
/// query nested deeper uses the slot directly.
public record Correlation(List<Integer> slots, List<RexNode> arguments) {
  public static final Correlation NONE = new Correlation(List.of(), List.of());

  public Correlation {
    slots = List.copyOf(slots);
    arguments = List.copyOf(arguments);
  }
}
