package osprey.planner.optimizer;

import java.util.function.UnaryOperator;
import osprey.functions.Functions;
import osprey.planner.algebra.Algebra;
import osprey.planner.algebra.JoinRel;
import osprey.planner.algebra.Plans;
import osprey.planner.algebra.Rel;
import osprey.planner.optimizer.cost.Estimator;
import osprey.planner.optimizer.joins.JoinOrderer;
import osprey.planner.optimizer.rewrite.ColumnPruner;
import osprey.planner.optimizer.rewrite.CommonTableInliner;
import osprey.planner.optimizer.rewrite.Simplifier;
import osprey.planner.optimizer.rules.Phase;
import osprey.planner.optimizer.subquery.Decorrelator;
import osprey.planner.optimizer.subquery.SubqueryRemover;

/// Turns a bound plan into one without subqueries, and makes it cheaper in a fixed series of
/// phases.
public final class Optimizer {
  private final Algebra algebra;
  private final Functions functions;
  private final Simplifier simplifier;
  private final Estimator estimator;

  public Optimizer(
      Algebra algebra, Functions functions, Simplifier simplifier, Estimator estimator) {
    this.algebra = algebra;
    this.functions = functions;
    this.simplifier = simplifier;
    this.estimator = estimator;
  }

  /// Does only what a plan needs in order to run.
  public Rel makeRunnable(Rel bound) {
    return Parts.rewrite(
        bound, new SubqueryRemover(algebra, lateral -> lateral)::remove, UnaryOperator.identity());
  }

  public Rel optimize(Rel bound) {
    SubqueryRemover subqueries =
        new SubqueryRemover(algebra, new Decorrelator(functions)::decorrelate);
    Rel plan =
        Parts.rewrite(
            CommonTableInliner.inline(bound),
            part -> Phase.PUSH_FILTERS.apply(subqueries.remove(simplifier.simplify(part))),
            this::orderJoins);
    return Parts.rewrite(
        ColumnPruner.apply(plan), UnaryOperator.identity(), Phase.PUSH_PROJECTIONS::apply);
  }

  private Rel orderJoins(Rel plan) {
    if (!Plans.hasStep(plan, step -> step instanceof JoinRel)) {
      return plan;
    }
    // Ordering finds conditions that follow from the others.
    return Phase.PUSH_FILTERS.apply(JoinOrderer.order(plan, estimator));
  }
}
