package osprey.planner.optimizer.rules;

import java.util.function.BiFunction;
import java.util.function.Function;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelOptRuleCall;
import org.jspecify.annotations.Nullable;
import osprey.planner.algebra.Rel;

/// A Calcite rule that rewrites one kind of step, given that its input is of another kind.
final class Rule extends RelOptRule {
  private final Function<Rel, @Nullable Rel> rewrite;

  @SuppressWarnings("deprecation") // The other way to state an operand needs generated classes.
  private Rule(String name, Class<? extends Rel> step, Function<Rel, @Nullable Rel> rewrite) {
    super(operand(step, any()), name);
    this.rewrite = rewrite;
  }

  /// The rewrite gives null where it does not apply.
  static <S extends Rel> Rule on(String name, Class<S> step, Function<S, @Nullable Rel> rewrite) {
    return new Rule(name, step, rel -> rewrite.apply(step.cast(rel)));
  }

  static <S extends Rel, I extends Rel> Rule on(
      String name, Class<S> step, Class<I> input, BiFunction<S, I, @Nullable Rel> rewrite) {
    return on(
        name,
        step,
        rel -> input.isInstance(rel.input()) ? rewrite.apply(rel, input.cast(rel.input())) : null);
  }

  @Override
  public void onMatch(RelOptRuleCall call) {
    Rel result = rewrite.apply(call.rel(0));
    if (result != null) {
      call.transformTo(result);
    }
  }
}
