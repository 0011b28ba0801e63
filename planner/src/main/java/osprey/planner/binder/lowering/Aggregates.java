package osprey.planner.binder.lowering;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rex.RexNode;
import osprey.executor.plan.Lists;
import osprey.planner.algebra.AggregateRel;
import osprey.planner.algebra.Aggregation;
import osprey.planner.algebra.ProjectRel;
import osprey.planner.algebra.Rel;
import osprey.planner.algebra.Scalars;
import osprey.planner.algebra.SharedRel;
import osprey.planner.binder.tree.GroupFunction;
import osprey.planner.binder.tree.Node;
import osprey.planner.binder.tree.References;
import osprey.planner.binder.tree.Scalar;
import osprey.planner.binder.tree.SortKey;
import osprey.planner.binder.tree.Variable;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.type.Type;

/// Lowers grouping: each grouping set becomes one aggregation, and their rows are united.
final class Aggregates {
  private static final int MAX_CALLS = 100_000;

  private Aggregates() {}

  static Rel lower(Node.Aggregate node, Rel input, ScalarLowering scalars) {
    if ((long) node.sets().size() * node.functions().size() > MAX_CALLS) {
      throw new OspreyException(
          SqlState.STATEMENT_TOO_COMPLEX,
          "all grouping sets together can have at most %d aggregates".formatted(MAX_CALLS));
    }
    Rel source = node.sets().size() == 1 ? input : new SharedRel(input, null);
    return SetOperations.unionAll(
        Lists.map(node.sets(), set -> groupingSet(node, set, source, scalars)));
  }

  private static Rel groupingSet(
      Node.Aggregate node, Set<Integer> set, Rel input, ScalarLowering scalars) {
    List<RexNode> keys = new ArrayList<>();
    List<RexNode> outputs = new ArrayList<>();
    List<Variable> grouped = new ArrayList<>();
    for (Variable key : node.keys()) {
      if (set.contains(outputs.size())) {
        outputs.add(Scalars.column(keys.size(), key.type()));
        keys.add(scalars.column(key));
        grouped.add(key);
      } else {
        outputs.add(Scalars.constant(key.type(), null));
      }
    }
    List<Aggregation> calls = new ArrayList<>();
    for (GroupFunction function : node.functions()) {
      switch (function) {
        case GroupFunction.Aggregate(
                Scalar.Apply call,
                boolean distinct,
                List<SortKey> order,
                Scalar filter) -> {
          outputs.add(Scalars.column(keys.size() + calls.size(), call.type()));
          calls.add(
              new Aggregation(
                  call.call(),
                  scalars.lower(call.operands()),
                  distinct,
                  scalars.optional(filter),
                  scalars.order(order)));
        }
        case GroupFunction.Grouping grouping ->
            outputs.add(Scalars.constant(Type.INT4, omitted(grouping, grouped)));
      }
    }
    return ProjectRel.of(new AggregateRel(input, keys, calls), outputs);
  }

  private static long omitted(GroupFunction.Grouping grouping, List<Variable> grouped) {
    long bits = 0;
    for (Scalar.Reference key : References.of(grouping.expressions())) {
      bits = bits << 1 | (grouped.contains(key.variable()) ? 0 : 1);
    }
    return bits;
  }
}
