package osprey.planner.binder.lowering;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;
import osprey.planner.algebra.Algebra;
import osprey.planner.algebra.Correlation;
import osprey.planner.algebra.Scalars;
import osprey.planner.binder.tree.Variable;

/// Says where the variables that an expression reads are to be found: among the columns of its
/// operator's input, or in the row of an enclosing query.
///
/// @param enclosure null in the outermost query
record Environment(Map<Variable, RexNode> columns, @Nullable Enclosure enclosure) {
  static Environment of(List<Variable> layout, @Nullable Enclosure enclosure) {
    Map<Variable, RexNode> columns = HashMap.newHashMap(layout.size());
    for (int i = 0; i < layout.size(); i++) {
      columns.put(layout.get(i), Scalars.column(i, layout.get(i).type()));
    }
    return new Environment(columns, enclosure);
  }

  RexNode resolve(Variable variable) {
    RexNode column = columns.get(variable);
    return column != null
        ? column
        : Objects.requireNonNull(enclosure, variable.name()).resolve(variable);
  }

  /// The border of a subquery, or of the right side of a lateral join, which gathers the values
  /// that must be passed in.
  static final class Enclosure {
    private final Environment outside;
    private final Algebra algebra;
    private final Map<Variable, RexNode> passed = new HashMap<>();
    private final List<Integer> slots = new ArrayList<>();
    private final List<RexNode> arguments = new ArrayList<>();

    Enclosure(Environment outside, Algebra algebra) {
      this.outside = outside;
      this.algebra = algebra;
    }

    RexNode resolve(Variable variable) {
      if (!passed.containsKey(variable) && outside.columns.containsKey(variable)) {
        pass(variable, outside.resolve(variable));
      }
      RexNode slot = passed.get(variable);
      return slot != null ? slot : outside.resolve(variable);
    }

    /// Makes a variable stand for a value that is computed outside.
    void pass(Variable variable, RexNode value) {
      slots.add(algebra.newId());
      arguments.add(value);
      passed.put(variable, Scalars.outer(slots.getLast(), variable.type()));
    }

    Correlation correlation() {
      return new Correlation(slots, arguments);
    }
  }
}
