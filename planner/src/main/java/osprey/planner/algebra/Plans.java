package osprey.planner.algebra;

import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import osprey.functions.call.Call;
import osprey.spi.type.Storage;

/// Facts about whole plans.
public final class Plans {
  private Plans() {}

  /// Whether any expression in the plan, its subqueries and its WITH queries has such a term.
  public static boolean mentions(Rel plan, Predicate<Term> test) {
    return mentions(plan, test, new HashSet<>());
  }

  private static boolean mentions(Rel plan, Predicate<Term> test, Set<Rel> seen) {
    if (!seen.add(plan)) {
      return false;
    }
    if (plan instanceof SharedRel shared) {
      return mentions(shared.plan(), test, seen);
    }
    Predicate<Term> deepTest =
        term ->
            test.test(term)
                || (term instanceof Term.Subquery subquery
                    && mentions(subquery.plan(), test, seen));
    return plan.expressions().stream()
            .anyMatch(expression -> Rewrites.contains(expression, deepTest))
        || plan.inputs().stream().anyMatch(input -> mentions(input, test, seen));
  }

  /// How many nodes its expressions have, with those of its subqueries and WITH queries.
  public static long termCount(Rel plan) {
    AtomicLong count = new AtomicLong();
    mentions(plan, _ -> count.incrementAndGet() < 0);
    return count.get();
  }

  /// Whether the plan, apart from its subqueries and WITH queries, has such a step.
  public static boolean hasStep(Rel plan, Predicate<Rel> test) {
    return test.test(plan) || plan.inputs().stream().anyMatch(input -> hasStep(input, test));
  }

  /// Whether two runs of the plan are sure to give the same rows.
  public static boolean isRepeatable(Rel plan) {
    return !mentions(plan, Term::isVolatile) && !hasStep(plan, Plans::dependsOnArrival);
  }

  /// Rows arrive in an order that differs from run to run.
  private static boolean dependsOnArrival(Rel step) {
    return step instanceof LimitRel
        || step instanceof WindowRel
        || (step instanceof AggregateRel aggregate
            && aggregate.calls().stream().anyMatch(call -> !isExact(call.call())));
  }

  private static boolean isExact(Call aggregate) {
    Storage storage = aggregate.resultType().storage();
    return storage == Storage.LONG || storage == Storage.NUMERIC;
  }

  /// Whether the rows come in an order that the query asked for.
  public static boolean isOrdered(Rel plan) {
    return switch (plan) {
      case SortRel _ -> true;
      case ProjectRel _, FilterRel _, LimitRel _, ExpandRel _, LateralRel _ ->
          isOrdered(plan.input());
      case JoinRel join ->
          (join.kind() == JoinKind.SINGLE || join.kind() == JoinKind.MARK)
              && isOrdered(join.left());
      case SharedRel shared -> isOrdered(shared.plan());
      case ScanRel _,
          ValuesRel _,
          WorkTableRel _,
          AggregateRel _,
          WindowRel _,
          UnionRel _,
          RecursiveRel _ ->
          false;
    };
  }

  public static boolean hasExactlyOneRow(Rel plan) {
    return (plan instanceof AggregateRel aggregate && aggregate.keys().isEmpty())
        || (plan instanceof ValuesRel values && values.rows().size() == 1)
        || (plan instanceof ProjectRel && hasExactlyOneRow(plan.input()));
  }
}
