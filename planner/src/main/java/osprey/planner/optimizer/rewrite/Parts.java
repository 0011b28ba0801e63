package osprey.planner.optimizer.rewrite;

import java.util.IdentityHashMap;
import java.util.function.UnaryOperator;
import osprey.planner.algebra.Rel;
import osprey.planner.algebra.SharedRel;

/// Rewrites a statement's main plan and the plan of each WITH query that runs apart, once each.
public final class Parts {
  private final UnaryOperator<Rel> before;
  private final UnaryOperator<Rel> after;
  private final IdentityHashMap<SharedRel, SharedRel> rewritten = new IdentityHashMap<>();

  private Parts(UnaryOperator<Rel> before, UnaryOperator<Rel> after) {
    this.before = before;
    this.after = after;
  }

  public static Rel rewrite(Rel plan, UnaryOperator<Rel> rewrite) {
    return rewrite(plan, rewrite, UnaryOperator.identity());
  }

  /// A part gets `before`, then the parts that it reads are rewritten, and then it gets `after`.
  public static Rel rewrite(Rel plan, UnaryOperator<Rel> before, UnaryOperator<Rel> after) {
    return new Parts(before, after).rewritePart(plan);
  }

  private Rel rewritePart(Rel part) {
    return after.apply(rewriteShared(before.apply(part)));
  }

  private Rel rewriteShared(Rel step) {
    if (!(step instanceof SharedRel shared)) {
      return step.mapInputs(this::rewriteShared);
    }
    SharedRel result = rewritten.get(shared);
    if (result == null) {
      result = new SharedRel(rewritePart(shared.plan()), true);
      rewritten.put(shared, result);
    }
    return result;
  }
}
