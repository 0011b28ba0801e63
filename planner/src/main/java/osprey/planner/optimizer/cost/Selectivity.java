package osprey.planner.optimizer.cost;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;
import osprey.functions.call.Call;
import osprey.planner.algebra.Scalars;
import osprey.planner.algebra.Term;
import osprey.planner.algebra.Term.Form;

/// Estimates the share of rows that meet conditions, taking columns as independent and uniform.
public final class Selectivity {
  private static final double UNKNOWN_TEST = 0.25;
  private static final double UNKNOWN_EQUALITY = 0.05;
  private static final double UNKNOWN_RANGE = 0.33;
  private static final double PATTERN = 0.05;

  private Selectivity() {}

  public static double of(List<RexNode> conjuncts, Estimate input) {
    // Two bounds on one column cut from opposite ends, so their losses add up.
    Map<RexNode, Double> ranges = new HashMap<>();
    double share = 1;
    for (RexNode conjunct : conjuncts) {
      Bound bound = Bound.of(conjunct, input);
      if (bound == null) {
        share *= of(conjunct, input);
      } else {
        ranges.merge(
            bound.column,
            bound.share,
            (first, second) ->
                Math.max(first + second - 1, 1 / input.profile(bound.column).distinct()));
      }
    }
    for (double range : ranges.values()) {
      share *= range;
    }
    return share;
  }

  private static double of(RexNode condition, Estimate input) {
    List<RexNode> operands = Scalars.operands(condition);
    return switch (Scalars.termOf(condition)) {
      case Term.Invoke(Call call) ->
          switch (call.name()) {
            case "=" -> equality(operands, input);
            case "<>" -> 1 - equality(operands, input);
            case "<", "<=", ">", ">=" -> UNKNOWN_RANGE;
            case "~~", "~~*", "~", "~*" -> PATTERN;
            case "!~~", "!~~*", "!~", "!~*" -> 1 - PATTERN;
            default -> UNKNOWN_TEST;
          };
      case Form form ->
          switch (form) {
            case AND -> of(operands, input);
            case OR ->
                1
                    - operands.stream()
                        .mapToDouble(choice -> 1 - of(List.of(choice), input))
                        .reduce(1, (a, b) -> a * b);
            case NOT -> 1 - of(List.of(operands.getFirst()), input);
            case IS_NULL -> input.profile(operands.getFirst()).nullShare();
            case IN_LIST ->
                Math.min(1, (operands.size() - 1) * equality(operands.subList(0, 1), input));
            case SAME -> equality(operands, input);
            case COALESCE -> of(List.of(operands.getFirst()), input);
            case CASE -> UNKNOWN_TEST;
          };
      default -> 0.5;
    };
  }

  private static double equality(List<RexNode> sides, Estimate input) {
    double share = 1;
    for (RexNode side : sides) {
      ColumnProfile column = input.profile(side);
      share =
          Math.min(share, Math.max(1 / column.distinct(), column.guessed() ? UNKNOWN_EQUALITY : 0));
    }
    return share;
  }

  /// A comparison of a column whose range is known with a constant.
  private record Bound(RexNode column, double share) {
    static @Nullable Bound of(RexNode condition, Estimate input) {
      if (!(Scalars.termOf(condition) instanceof Term.Invoke(Call call))
          || !Set.of("<", "<=", ">", ">=").contains(call.name())) {
        return null;
      }
      List<RexNode> sides = Scalars.operands(condition);
      boolean columnFirst = sides.getFirst() instanceof RexInputRef;
      RexNode column = columnFirst ? sides.getFirst() : sides.getLast();
      RexNode other = columnFirst ? sides.getLast() : sides.getFirst();
      if (!(Scalars.termOf(other) instanceof Term.Constant constant)) {
        return null;
      }
      ColumnProfile profile = input.profile(column);
      double below =
          (ColumnProfile.position(constant.value()) - profile.min())
              / (profile.max() - profile.min());
      if (Double.isNaN(below)) {
        return null;
      }
      double share = call.name().startsWith("<") == columnFirst ? below : 1 - below;
      return new Bound(column, Math.clamp(share, 1 / profile.distinct(), 1));
    }
  }
}
