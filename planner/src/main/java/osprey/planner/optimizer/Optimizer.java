package osprey.planner.optimizer;

import java.util.IdentityHashMap;
import osprey.functions.Functions;
import osprey.planner.algebra.Algebra;
import osprey.planner.algebra.JoinRel;
import osprey.planner.algebra.Plans;
import osprey.planner.algebra.Rel;
import osprey.planner.algebra.SharedRel;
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
  private final Simplifier simplifier;
  private final SubqueryRemover subqueries;
  private final Estimator estimator;
  private final boolean optionalPhases;
  private final IdentityHashMap<SharedRel, SharedRel> sharedPlans = new IdentityHashMap<>();

  /// @param optionalPhases whether to do more than a plan needs in order to run
  public Optimizer(
      Algebra algebra,
      Functions functions,
      Simplifier simplifier,
      Estimator estimator,
      boolean optionalPhases) {
    this.simplifier = simplifier;
    this.subqueries =
        new SubqueryRemover(
            algebra,
            optionalPhases ? new Decorrelator(functions)::decorrelate : lateral -> lateral);
    this.estimator = estimator;
    this.optionalPhases = optionalPhases;
  }

  public Rel optimize(Rel plan) {
    return optimizePart(optionalPhases ? CommonTableInliner.inline(plan) : plan);
  }

  private Rel optimizePart(Rel bound) {
    if (!optionalPhases) {
      return optimizeShared(subqueries.remove(bound));
    }
    Rel plan = optimizeShared(subqueries.remove(simplifier.simplify(bound)));
    plan = Phase.PUSH_FILTERS.apply(plan);
    if (Plans.hasStep(plan, step -> step instanceof JoinRel)) {
      // Ordering finds conditions that follow from the others.
      plan = Phase.PUSH_FILTERS.apply(JoinOrderer.order(plan, estimator));
    }
    return Phase.PUSH_PROJECTIONS.apply(ColumnPruner.prune(plan));
  }

  private Rel optimizeShared(Rel plan) {
    if (!(plan instanceof SharedRel shared)) {
      return plan.mapInputs(this::optimizeShared);
    }
    SharedRel optimized = sharedPlans.get(shared);
    if (optimized == null) {
      optimized = new SharedRel(optimizePart(shared.plan()), true);
      sharedPlans.put(shared, optimized);
    }
    return optimized;
  }
}
