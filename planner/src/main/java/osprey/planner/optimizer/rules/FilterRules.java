package osprey.planner.optimizer.rules;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;
import osprey.executor.plan.Lists;
import osprey.planner.algebra.AggregateRel;
import osprey.planner.algebra.ExpandRel;
import osprey.planner.algebra.FilterRel;
import osprey.planner.algebra.LateralRel;
import osprey.planner.algebra.LimitRel;
import osprey.planner.algebra.ProjectRel;
import osprey.planner.algebra.Rel;
import osprey.planner.algebra.Rewrites;
import osprey.planner.algebra.ScanRel;
import osprey.planner.algebra.SortRel;
import osprey.planner.algebra.UnionRel;
import osprey.planner.algebra.WindowRel;

/// Moves the conjuncts of a filter beneath the step that it reads. A volatile one stays.
final class FilterRules {
  static final List<Rule> ALL =
      List.of(
          Rule.on(
              "RemoveTrueFilter",
              FilterRel.class,
              filter -> filter.conjuncts().isEmpty() ? filter.input() : null),
          Rule.on(
              "MergeFilters",
              FilterRel.class,
              FilterRel.class,
              (filter, below) ->
                  FilterRel.of(below.input(), Lists.concat(below.conjuncts(), filter.conjuncts()))),
          Rule.on("PushFilterIntoScan", FilterRel.class, ScanRel.class, FilterRules::intoScan),
          Rule.on(
              "PushFilterThroughProjection",
              FilterRel.class,
              ProjectRel.class,
              (filter, project) -> through(filter, project, project.outputs())),
          Rule.on(
              "PushFilterThroughAggregate",
              FilterRel.class,
              AggregateRel.class,
              (filter, aggregate) ->
                  aggregate.keys().isEmpty() ? null : through(filter, aggregate, aggregate.keys())),
          Rule.on(
              "PushFilterThroughWindow",
              FilterRel.class,
              WindowRel.class,
              FilterRules::throughWindow),
          Rule.on(
              "PushFilterThroughSort", FilterRel.class, SortRel.class, FilterRules::toFirstInput),
          Rule.on(
              "PushFilterThroughBarrier",
              FilterRel.class,
              LimitRel.class,
              (filter, limit) ->
                  move(
                      filter,
                      conjunct -> limit.isBarrier() && Rewrites.isLeakproof(conjunct),
                      moved -> limit.withInput(FilterRel.of(limit.input(), moved)))),
          Rule.on(
              "PushFilterThroughExpansion",
              FilterRel.class,
              ExpandRel.class,
              FilterRules::toFirstInput),
          Rule.on(
              "PushFilterThroughLateralJoin",
              FilterRel.class,
              LateralRel.class,
              FilterRules::toFirstInput),
          Rule.on(
              "PushFilterThroughUnion",
              FilterRel.class,
              UnionRel.class,
              (filter, union) ->
                  move(
                      filter,
                      _ -> true,
                      moved -> union.mapInputs(input -> FilterRel.of(input, moved)))));

  private FilterRules() {}

  /// Hands the movable conjuncts to `below`, and keeps the others above its result.
  static @Nullable Rel move(
      FilterRel filter, Predicate<RexNode> movable, Function<List<RexNode>, Rel> below) {
    List<RexNode> moved = new ArrayList<>();
    List<RexNode> kept = new ArrayList<>();
    for (RexNode conjunct : filter.conjuncts()) {
      (movable.test(conjunct) && !Rewrites.isVolatile(conjunct) ? moved : kept).add(conjunct);
    }
    return moved.isEmpty() ? null : FilterRel.of(below.apply(moved), kept);
  }

  /// The scan hands its connector what that can use, and prunes partitions by any condition.
  private static @Nullable Rel intoScan(FilterRel filter, ScanRel scan) {
    return move(
        filter,
        _ -> true,
        moved -> {
          Set<RexNode> conditions = new LinkedHashSet<>(scan.conditions());
          moved.forEach(
              conjunct -> conditions.add(Rewrites.renumber(conjunct, scan.tableColumns()::get)));
          return scan.with(scan.tableColumns(), List.copyOf(conditions));
        });
  }

  /// @param sources the expressions that make the step's first columns
  private static @Nullable Rel through(FilterRel filter, Rel step, List<RexNode> sources) {
    return move(
        filter,
        conjunct ->
            Rewrites.readsOnly(conjunct, 0, sources.size())
                && Rewrites.canInline(List.of(conjunct), sources),
        moved -> step.withInput(FilterRel.of(step.input(), Rewrites.inline(moved, sources))));
  }

  /// Dropping whole partitions changes nothing in the others.
  private static @Nullable Rel throughWindow(FilterRel filter, WindowRel window) {
    ImmutableBitSet keys =
        Rewrites.columns(Lists.filter(window.partition(), key -> key instanceof RexInputRef));
    return move(
        filter,
        conjunct -> keys.contains(Rewrites.columns(conjunct)),
        moved -> window.withInput(FilterRel.of(window.input(), moved)));
  }

  static @Nullable Rel toFirstInput(FilterRel filter, Rel step) {
    return move(
        filter,
        conjunct -> Rewrites.readsOnly(conjunct, 0, step.input().width()),
        moved -> {
          List<Rel> inputs = step.inputs();
          inputs.set(0, FilterRel.of(step.input(), moved));
          return step.withInputs(inputs);
        });
  }
}
