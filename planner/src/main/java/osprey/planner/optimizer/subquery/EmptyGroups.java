package osprey.planner.optimizer.subquery;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rex.RexNode;
import osprey.functions.call.Signature;
import osprey.planner.algebra.Aggregation;
import osprey.planner.algebra.Scalars;
import osprey.spi.type.Type;

/// What aggregates give for no rows, where an outer join has given NULL in their place.
final class EmptyGroups {
  private static final Set<String> COUNTS = Set.of("count", "regr_count");

  private EmptyGroups() {}

  /// A hypothetical row has a rank even among no others.
  static boolean areKnown(List<Aggregation> calls) {
    return calls.stream()
        .noneMatch(call -> call.call().signature().form() == Signature.Form.HYPOTHETICAL_SET);
  }

  /// The value of each call, from the columns that start at `first`.
  static List<RexNode> restore(List<Aggregation> calls, int first) {
    List<RexNode> values = new ArrayList<>();
    for (Aggregation aggregation : calls) {
      Type type = aggregation.call().resultType();
      RexNode column = Scalars.column(first + values.size(), type);
      values.add(
          COUNTS.contains(aggregation.call().name())
              ? Scalars.coalesce(type, List.of(column, Scalars.constant(type, 0L)))
              : column);
    }
    return values;
  }
}
