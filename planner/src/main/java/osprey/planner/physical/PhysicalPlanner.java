package osprey.planner.physical;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.OptionalLong;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;
import osprey.executor.plan.AggregateCall;
import osprey.executor.plan.Expression;
import osprey.executor.plan.Frame;
import osprey.executor.plan.JoinType;
import osprey.executor.plan.Lists;
import osprey.executor.plan.PlanNode;
import osprey.executor.plan.SortKey;
import osprey.executor.plan.WindowCall;
import osprey.planner.algebra.AggregateRel;
import osprey.planner.algebra.ExpandRel;
import osprey.planner.algebra.FilterRel;
import osprey.planner.algebra.JoinRel;
import osprey.planner.algebra.LateralRel;
import osprey.planner.algebra.LimitRel;
import osprey.planner.algebra.ProjectRel;
import osprey.planner.algebra.RecursiveRel;
import osprey.planner.algebra.Rel;
import osprey.planner.algebra.Rewrites;
import osprey.planner.algebra.Scalars;
import osprey.planner.algebra.ScanRel;
import osprey.planner.algebra.SharedRel;
import osprey.planner.algebra.SortRel;
import osprey.planner.algebra.TableUse;
import osprey.planner.algebra.Term;
import osprey.planner.algebra.UnionRel;
import osprey.planner.algebra.ValuesRel;
import osprey.planner.algebra.WindowRel;
import osprey.planner.algebra.WorkTableRel;
import osprey.planner.optimizer.cost.Estimator;
import osprey.spi.error.OspreyException;
import osprey.spi.type.Type;

/// Turns an optimised plan into the executor's operators.
public final class PhysicalPlanner {
  private final ExpressionTranslator expressions;
  private final Estimator estimator;
  private final boolean optimizes;
  private final List<TableUse> tables = new ArrayList<>();
  private final IdentityHashMap<PlanNode, Rel> origins = new IdentityHashMap<>();
  private final IdentityHashMap<SharedRel, PlanNode> sharedPlans = new IdentityHashMap<>();
  private final IdentityHashMap<AggregateRel, PlanNode.ScanGrouping> pushedAggregates =
      new IdentityHashMap<>();
  private final BitSet acceptedFilters = new BitSet();
  private int filterCount;

  public PhysicalPlanner(ExpressionTranslator expressions, Estimator estimator, boolean optimizes) {
    this.expressions = expressions;
    this.estimator = estimator;
    this.optimizes = optimizes;
  }

  public PhysicalPlan plan(Rel root) {
    return new PhysicalPlan(plan(root, List.of()), tables, origins, null);
  }

  /// @param offers on the step's columns
  PlanNode plan(Rel step, List<RuntimeFilter> offers) {
    PlanNode node =
        switch (step) {
          case ScanRel scan -> scan(scan, offers, OptionalLong.empty());
          case ValuesRel values ->
              new PlanNode.Values(step.types(), Lists.map(values.rows(), expressions::translate));
          case WorkTableRel work -> new PlanNode.WorkTable(work.recursionId(), step.types());
          case SharedRel shared -> shared(shared);
          case FilterRel filter ->
              new PlanNode.Filter(
                  plan(step.input(), offers), expressions.translate(filter.condition()));
          case ProjectRel project -> project(project, offers);
          case JoinRel join ->
              new JoinPlanner(this, estimator, join)
                  .plan(ImmutableBitSet.range(join.width()).toList(), offers);
          case LateralRel lateral -> apply(lateral, offers);
          case AggregateRel aggregate -> aggregate(aggregate, offers);
          case WindowRel window -> window(window);
          case ExpandRel expand ->
              new PlanNode.Expand(
                  plan(step.input(), RuntimeFilter.through(offers, step.input().columns())),
                  Lists.map(
                      expand.calls(),
                      call -> (Expression.FunctionCall) expressions.translate(call)),
                  expand.ordinality());
          case SortRel sort -> sort(sort, null, offers);
          case LimitRel limit -> limit.isBarrier() ? plan(limit.input(), offers) : limit(limit);
          case UnionRel _ ->
              new PlanNode.UnionAll(Lists.map(step.inputs(), input -> plan(input, offers)));
          case RecursiveRel recursive ->
              new PlanNode.RecursiveUnion(
                  recursive.recursionId(),
                  plan(step.input(), List.of()),
                  plan(step.inputs().getLast(), List.of()),
                  recursive.all());
        };
    return made(node, step);
  }

  ExpressionTranslator expressions() {
    return expressions;
  }

  int newFilterId() {
    return filterCount++;
  }

  boolean isAccepted(int filterId) {
    return acceptedFilters.get(filterId);
  }

  private PlanNode made(PlanNode node, Rel origin) {
    origins.put(node, origin);
    return node;
  }

  private PlanNode.Scan scan(ScanRel scan, List<RuntimeFilter> offers, OptionalLong limit) {
    List<PlanNode.FilterTarget> targets = new ArrayList<>();
    for (RuntimeFilter offer : offers) {
      if (optimizes
          && ExpressionTranslator.comparesAlike(offer.type(), scan.types().get(offer.column()))) {
        acceptedFilters.set(offer.id());
        Lists.intern(
            targets,
            new PlanNode.FilterTarget(offer.id(), scan.tableColumns().get(offer.column())));
      }
    }
    return new PlanNode.Scan(
        Lists.intern(tables, scan.use()),
        scan.use().name(),
        scan.tableColumns(),
        scan.types(),
        expressions.translate(scan.conditions()),
        targets,
        limit);
  }

  private PlanNode shared(SharedRel shared) {
    PlanNode node = sharedPlans.get(shared);
    if (node == null) {
      PlanNode input = plan(shared.plan(), List.of());
      node = new PlanNode.Shared(sharedPlans.size(), input);
      sharedPlans.put(shared, node);
    }
    return node;
  }

  /// A join gives only the columns that the projection reads, which often leaves it nothing to do.
  private PlanNode project(ProjectRel project, List<RuntimeFilter> offers) {
    List<RuntimeFilter> passed = RuntimeFilter.through(offers, project.outputs());
    if (!(project.input() instanceof JoinRel join)) {
      return new PlanNode.Project(
          plan(project.input(), passed), expressions.translate(project.outputs()));
    }
    JoinPlanner joinPlanner = new JoinPlanner(this, estimator, join);
    if (project.outputs().stream()
        .allMatch(
            output ->
                output instanceof RexInputRef column
                    && Scalars.typeOf(output).equals(join.types().get(column.getIndex())))) {
      return joinPlanner.plan(
          Lists.map(project.outputs(), output -> ((RexInputRef) output).getIndex()), passed);
    }
    ImmutableBitSet read = Rewrites.columns(project.outputs());
    return new PlanNode.Project(
        made(joinPlanner.plan(read.toList(), passed), join),
        Lists.map(
            project.outputs(),
            output -> expressions.translate(Rewrites.renumber(output, read::indexOf))));
  }

  private PlanNode apply(LateralRel lateral, List<RuntimeFilter> offers) {
    InputColumns outer = new InputColumns(lateral.left());
    List<PlanNode.Binding> bindings = new ArrayList<>();
    for (RexNode argument : lateral.correlation().arguments()) {
      bindings.add(
          new PlanNode.Binding(
              expressions.parameterOf(lateral.correlation().slots().get(bindings.size())),
              outer.columnOf(argument)));
    }
    PlanNode node =
        new PlanNode.Apply(
            JoinType.valueOf(lateral.kind().name()),
            plan(outer.plan(), RuntimeFilter.through(offers, lateral.left().columns())),
            plan(lateral.right(), List.of()),
            bindings);
    return withoutComputed(node, lateral, outer);
  }

  private PlanNode aggregate(AggregateRel aggregate, List<RuntimeFilter> offers) {
    if (aggregate.width() == 0) {
      return new PlanNode.Values(List.of(), List.of(List.of()));
    }
    PlanNode.ScanGrouping grouping = pushedAggregates.get(aggregate);
    if (grouping != null) {
      return scan(
              (ScanRel) aggregate.input(),
              RuntimeFilter.through(offers, aggregate.keys()),
              OptionalLong.empty())
          .groupedBy(grouping);
    }
    AggregatePushdown pushdown = optimizes ? AggregatePushdown.of(aggregate, expressions) : null;
    if (pushdown != null) {
      pushedAggregates.put(pushdown.partial(), pushdown.grouping());
      return plan(pushdown.merged(), offers);
    }
    InputColumns input = new InputColumns(aggregate.input());
    List<Integer> keys = input.columnsOf(aggregate.keys());
    List<AggregateCall> calls =
        Lists.map(
            aggregate.calls(),
            call ->
                new AggregateCall(
                    call.call(),
                    input.argumentsOf(call),
                    call.distinct(),
                    input.filterOf(call),
                    input.keysOf(call.order())));
    return new PlanNode.Aggregate(
        plan(input.plan(), RuntimeFilter.through(offers, aggregate.keys())), keys, calls);
  }

  private PlanNode window(WindowRel window) {
    InputColumns input = new InputColumns(window.input());
    List<Integer> partition = input.columnsOf(window.partition());
    List<SortKey> order = input.keysOf(window.order());
    List<WindowCall> calls =
        Lists.map(
            window.calls(),
            call ->
                new WindowCall(
                    call.aggregation().call(),
                    input.argumentsOf(call.aggregation()),
                    input.filterOf(call.aggregation()),
                    new Frame(
                        call.unit(),
                        bound(call.start(), input),
                        bound(call.end(), input),
                        call.exclusion())));
    return withoutComputed(
        new PlanNode.Window(plan(input.plan(), List.of()), partition, order, calls), window, input);
  }

  private Frame.Bound bound(WindowRel.Edge edge, InputColumns input) {
    return switch (edge) {
      case WindowRel.Edge.Unbounded _ -> new Frame.Bound.Unbounded();
      case WindowRel.Edge.CurrentRow _ -> new Frame.Bound.CurrentRow();
      case WindowRel.Edge.Value(RexNode value) -> new Frame.Bound.Value(input.columnOf(value));
      case WindowRel.Edge.Offset(RexNode count, boolean preceding) -> {
        if (!Rewrites.readsNoColumn(count)) {
          throw OspreyException.unsupported("a subquery as the offset of a window frame");
        }
        yield new Frame.Bound.Offset(expressions.translate(count), preceding);
      }
    };
  }

  private PlanNode sort(SortRel sort, @Nullable RexNode bound, List<RuntimeFilter> offers) {
    InputColumns input = new InputColumns(sort.input());
    List<SortKey> keys = input.keysOf(sort.order());
    return withoutComputed(
        new PlanNode.Sort(plan(input.plan(), offers), keys, expressions.translateOptional(bound)),
        sort,
        input);
  }

  private PlanNode limit(LimitRel limit) {
    InputColumns input = new InputColumns(limit.input());
    List<Integer> ties = input.columnsOf(limit.ties());
    PlanNode source =
        ties.isEmpty()
            ? firstRows(limit.input(), rowsNeeded(limit))
            : plan(input.plan(), List.of());
    return withoutComputed(
        new PlanNode.Limit(
            source,
            expressions.translateOptional(limit.offset()),
            expressions.translateOptional(limit.count()),
            ties),
        limit,
        input);
  }

  /// Plans a step of which only the first rows are read.
  private PlanNode firstRows(Rel step, @Nullable RexNode count) {
    return made(
        switch (step) {
          case SortRel sort -> sort(sort, count, List.of());
          case ProjectRel project when !(project.input() instanceof JoinRel) ->
              new PlanNode.Project(
                  firstRows(project.input(), count), expressions.translate(project.outputs()));
          case ScanRel scan -> scan(scan, List.of(), countOf(count));
          default -> plan(step, List.of());
        },
        step);
  }

  private static @Nullable RexNode rowsNeeded(LimitRel limit) {
    if (limit.offset() == null) {
      return limit.count() == null || Rewrites.isVolatile(limit.count()) ? null : limit.count();
    }
    OptionalLong offset = countOf(limit.offset());
    OptionalLong count = countOf(limit.count());
    // A sum that overflows is negative, which means no bound.
    return offset.isPresent() && count.isPresent()
        ? Scalars.constant(Type.INT8, offset.getAsLong() + count.getAsLong())
        : null;
  }

  private static OptionalLong countOf(@Nullable RexNode node) {
    return node != null && Scalars.termOf(node) instanceof Term.Constant(Long count) && count >= 0
        ? OptionalLong.of(count)
        : OptionalLong.empty();
  }

  /// Drops the columns that were computed for an operator that passes its input on.
  private PlanNode withoutComputed(PlanNode node, Rel step, InputColumns input) {
    int width = step.input().width();
    int computed = input.width() - width;
    if (computed == 0) {
      return node;
    }
    return new PlanNode.Project(
        made(node, step),
        Lists.map(
            step.columns(),
            column ->
                expressions.translate(
                    Rewrites.renumber(
                        column, position -> position < width ? position : position + computed))));
  }
}
