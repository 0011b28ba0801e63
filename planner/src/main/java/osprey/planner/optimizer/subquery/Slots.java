package osprey.planner.optimizer.subquery;

import java.util.List;
import org.apache.calcite.rex.RexNode;
import osprey.planner.algebra.Correlation;
import osprey.planner.algebra.Plans;
import osprey.planner.algebra.Rel;
import osprey.planner.algebra.Rewrites;
import osprey.planner.algebra.Scalars;
import osprey.planner.algebra.Term;

/// The slots that one lateral join fills from columns of its left side.
record Slots(Correlation correlation) {
  boolean owns(Term term) {
    return term instanceof Term.Outer(int slot) && correlation.slots().contains(slot);
  }

  boolean usedBy(RexNode expression) {
    return Rewrites.contains(expression, this::owns);
  }

  boolean usedBy(Rel plan) {
    return !correlation.slots().isEmpty() && Plans.mentions(plan, this::owns);
  }

  /// Moves an expression's columns up by `offset`, and puts a value in the place of each slot.
  RexNode bind(RexNode expression, int offset, List<RexNode> values) {
    return Rewrites.bottomUp(
        Rewrites.shift(expression, offset),
        node -> {
          int index =
              Scalars.termOf(node) instanceof Term.Outer(int slot)
                  ? correlation.slots().indexOf(slot)
                  : -1;
          return index < 0 ? node : Scalars.relabel(values.get(index), Scalars.typeOf(node));
        });
  }
}
