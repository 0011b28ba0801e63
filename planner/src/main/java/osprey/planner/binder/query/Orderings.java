package osprey.planner.binder.query;

import java.util.List;
import osprey.planner.ast.SortItem;
import osprey.planner.binder.tree.Node;
import osprey.planner.binder.tree.Scalar;
import osprey.planner.binder.tree.ScalarTrees;
import osprey.planner.binder.tree.SortKey;
import osprey.planner.binder.tree.Variable;
import osprey.planner.binder.tree.WindowFunction;
import osprey.planner.binder.typing.Calls;
import osprey.planner.binder.typing.Types;
import osprey.spi.type.Type;

/// Sorts rows, and picks the first of each group.
final class Orderings {
  private Orderings() {}

  static SortKey key(Scalar value, SortItem item) {
    Types.requireOrdering(value.type(), Positions.start(item.expression()));
    return new SortKey(value, item.descending(), item.nullsFirst());
  }

  /// Keeps one row for each value of the keys: the first in the order.
  static Node firstOfEach(Node input, List<Scalar> keys, List<SortKey> order, Calls calls) {
    Variable place = Variable.of("row_number", Type.INT8);
    var numbering =
        new WindowFunction(
            calls.builtIn("row_number"), null, keys, order, WindowFunction.Frame.DEFAULT);
    return new Node.Filter(
        new Node.Windows(input, List.of(numbering), List.of(place)),
        calls.operator("=", place.reference(), ScalarTrees.integer(Type.INT8, 1), 0));
  }
}
