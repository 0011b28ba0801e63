package osprey.planner.optimizer.rewrite;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.apache.calcite.rex.RexNode;
import osprey.planner.algebra.FilterRel;
import osprey.planner.algebra.Plans;
import osprey.planner.algebra.ProjectRel;
import osprey.planner.algebra.Rel;
import osprey.planner.algebra.Rewrites;
import osprey.planner.algebra.Scalars;
import osprey.planner.algebra.ScanRel;
import osprey.planner.algebra.SharedRel;
import osprey.planner.algebra.Term;

/// Copies a WITH query into its mentions, where filters can reach it, unless it must or should run
/// only once.
public final class CommonTableInliner {
  /// Unbounded, a chain of NOT MATERIALIZED queries could double the plan with each.
  private static final int MAX_COPIED_STEPS = 1000;

  private final IdentityHashMap<SharedRel, Integer> mentions = new IdentityHashMap<>();
  private final IdentityHashMap<SharedRel, Rel> replacements = new IdentityHashMap<>();

  private CommonTableInliner() {}

  public static Rel inline(Rel plan) {
    CommonTableInliner inliner = new CommonTableInliner();
    inliner.count(plan);
    return inliner.mentions.isEmpty() ? plan : inliner.rewrite(plan);
  }

  private void count(Rel plan) {
    if (plan instanceof SharedRel shared && mentions.merge(shared, 1, Integer::sum) == 1) {
      count(shared.plan());
    }
    parts(plan).forEach(this::count);
  }

  private static long stepCount(Rel plan) {
    return 1 + parts(plan).stream().mapToLong(CommonTableInliner::stepCount).sum();
  }

  /// A step's inputs and subqueries.
  private static List<Rel> parts(Rel plan) {
    List<Rel> parts = new ArrayList<>(plan.inputs());
    for (RexNode expression : plan.expressions()) {
      for (RexNode node : Rewrites.nodes(expression)) {
        if (Scalars.termOf(node) instanceof Term.Subquery subquery) {
          parts.add(subquery.plan());
        }
      }
    }
    return parts;
  }

  private Rel rewrite(Rel plan) {
    if (!(plan instanceof SharedRel shared)) {
      return plan.mapPlans(this::rewrite);
    }
    Rel replacement = replacements.get(shared);
    if (replacement == null) {
      Rel body = rewrite(shared.plan());
      replacement = runsOnce(shared, body) ? new SharedRel(body, true) : body;
      replacements.put(shared, replacement);
    }
    return replacement;
  }

  private boolean runsOnce(SharedRel shared, Rel body) {
    long copies = mentions.getOrDefault(shared, 1) - 1L;
    if (Plans.mentions(body, Term::isVolatile)
        || (copies > 0 && copies * stepCount(body) > MAX_COPIED_STEPS)) {
      return true;
    }
    if (shared.materialized() != null) {
      return shared.materialized();
    }
    return copies > 0 && Plans.hasStep(body, CommonTableInliner::isCostly);
  }

  /// Scanning again, for just the columns and rows of each mention, beats keeping a whole table.
  private static boolean isCostly(Rel step) {
    boolean plain =
        step instanceof ScanRel || step instanceof FilterRel || step instanceof ProjectRel;
    return !plain || step.expressions().stream().anyMatch(Rewrites::hasSubquery);
  }
}
