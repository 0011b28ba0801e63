package osprey.planner.binder.lowering;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexNode;
import osprey.functions.Functions;
import osprey.planner.algebra.AggregateRel;
import osprey.planner.algebra.Aggregation;
import osprey.planner.algebra.JoinKind;
import osprey.planner.algebra.JoinRel;
import osprey.planner.algebra.LimitRel;
import osprey.planner.algebra.ProjectRel;
import osprey.planner.algebra.Rel;
import osprey.planner.algebra.Rewrites;
import osprey.planner.algebra.Scalars;
import osprey.planner.algebra.UnionRel;
import osprey.planner.algebra.WindowRel;
import osprey.planner.ast.QueryBody;
import osprey.planner.binder.tree.Node;
import osprey.spi.type.Type;

/// Lowers UNION to a union, and INTERSECT and EXCEPT to joins.
final class SetOperations {
  private SetOperations() {}

  static Rel lower(Node.SetOperation operation, List<Rel> inputs, Functions functions) {
    if (operation.operator() == QueryBody.SetOperator.UNION) {
      return operation.all() ? unionAll(inputs) : distinct(unionAll(inputs));
    }
    JoinKind kind =
        operation.operator() == QueryBody.SetOperator.INTERSECT ? JoinKind.SEMI : JoinKind.ANTI;
    Rel result = operation.all() ? inputs.getFirst() : distinct(inputs.getFirst());
    int width = result.width();
    for (Rel other : inputs.subList(1, inputs.size())) {
      // With ALL, the nth copy of a row on one side meets only the nth copy on the other.
      result =
          operation.all()
              ? ProjectRel.without(
                  match(kind, numbered(result, functions), numbered(other, functions)),
                  width,
                  width + 1)
              : match(kind, result, other);
    }
    return result;
  }

  static Rel unionAll(List<Rel> inputs) {
    return inputs.size() == 1 ? inputs.getFirst() : new UnionRel(inputs);
  }

  private static Rel distinct(Rel input) {
    return input.width() > 0
        ? AggregateRel.distinct(input)
        : new LimitRel(input, null, Scalars.constant(Type.INT8, 1L), List.of());
  }

  private static Rel numbered(Rel input, Functions functions) {
    var number =
        WindowRel.WindowedCall.of(
            Aggregation.of(functions.exact("row_number").orElseThrow(), List.of()));
    return new WindowRel(input, input.columns(), List.of(), List.of(number));
  }

  private static Rel match(JoinKind kind, Rel left, Rel right) {
    List<RexNode> conditions =
        IntStream.range(0, left.width())
            .mapToObj(
                i -> Scalars.same(left.column(i), Rewrites.shift(right.column(i), left.width())))
            .toList();
    return new JoinRel(kind, left, right, Scalars.and(conditions));
  }
}
