package osprey.executor;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import osprey.executor.aggregate.Aggregation;
import osprey.executor.expression.Evaluator;
import osprey.executor.expression.Evaluators;
import osprey.executor.join.Joining;
import osprey.executor.operator.Applier;
import osprey.executor.operator.Expander;
import osprey.executor.operator.Limiter;
import osprey.executor.operator.Recursion;
import osprey.executor.operator.RowFilter;
import osprey.executor.pipeline.NodeStatistics;
import osprey.executor.pipeline.Pipeline;
import osprey.executor.pipeline.Scope;
import osprey.executor.plan.Expression;
import osprey.executor.plan.PlanNode;
import osprey.executor.plan.PlanNode.Aggregate;
import osprey.executor.plan.PlanNode.Apply;
import osprey.executor.plan.PlanNode.Expand;
import osprey.executor.plan.PlanNode.HashJoin;
import osprey.executor.plan.PlanNode.Limit;
import osprey.executor.plan.PlanNode.Project;
import osprey.executor.plan.PlanNode.RecursiveUnion;
import osprey.executor.plan.PlanNode.Shared;
import osprey.executor.plan.PlanNode.Sort;
import osprey.executor.plan.PlanNode.UnionAll;
import osprey.executor.plan.PlanNode.Window;
import osprey.executor.plan.PlanNode.WorkTable;
import osprey.executor.scan.RuntimeFilter;
import osprey.executor.scan.TableScan;
import osprey.executor.sort.Sorting;
import osprey.executor.window.Windowing;
import osprey.spi.connector.Table;
import osprey.spi.vector.Batch;

/// Turns a plan into a pipeline, running at once every stage that must end before rows can stream.
///
/// @param statistics by the identity of a node, or null if none are wanted
/// @param filters those that the joins above have published, by id
record PlanOpener(
    List<Table> tables,
    @Nullable Map<PlanNode, NodeStatistics> statistics,
    Run run,
    Map<Integer, RuntimeFilter> filters) {

  Pipeline open(PlanNode node, Scope scope) {
    if (statistics == null) {
      return openStep(node, scope, null);
    }
    NodeStatistics counts = statistics.computeIfAbsent(node, _ -> new NodeStatistics());
    return counts.measure(() -> openStep(node, scope.counting(counts), counts));
  }

  private Pipeline openStep(PlanNode node, Scope scope, @Nullable NodeStatistics counts) {
    Evaluators evaluators = run.evaluators();
    evaluators.buffers().addOwner();
    return switch (node) {
      case PlanNode.Scan scan ->
          new TableScan(scan, tables.get(scan.table()), filters, evaluators).open(scope, counts);
      case PlanNode.Values values -> values(values);
      case PlanNode.Filter(PlanNode input, Expression condition) -> {
        int width = input.types().size();
        yield open(input, scope).through(() -> new RowFilter(evaluators.compile(condition), width));
      }
      case Project(PlanNode input, List<Expression> expressions) ->
          open(input, scope).through(() -> Evaluator.projection(evaluators.compile(expressions)));
      case HashJoin join -> join(join, scope);
      case Aggregate aggregate ->
          new Aggregation(aggregate, evaluators, scope).run(later(aggregate.input()));
      case Window window -> Windowing.open(window, later(window.input()), evaluators, scope);
      case Sort sort ->
          Sorting.sort(later(sort.input()), sort.types(), sort.keys(), bound(sort), scope);
      case Limit limit -> Limiter.open(limit, later(limit.input()), evaluators, scope);
      case UnionAll union -> union(union, scope);
      case Expand expand ->
          open(expand.input(), scope).through(() -> new Expander(expand, evaluators));
      case Apply apply -> {
        Applier.Inner inner =
            (outer, row, rerun) ->
                in(run.withSlots(apply.bindings(), outer, row, rerun)).open(apply.inner(), rerun);
        yield open(apply.outer(), scope).through(() -> new Applier(apply, inner, scope));
      }
      case Shared shared -> run.sharedRows(shared, in(run).later(shared.input()), counts).read();
      case RecursiveUnion union -> {
        BiFunction<List<Batch>, Scope, Pipeline> step =
            (rows, round) ->
                in(run.withWorkTable(union.id(), rows, round)).open(union.step(), round);
        yield Pipeline.single(new Recursion(union, in(run).later(union.seed()), step, scope)::next);
      }
      case WorkTable table -> Pipeline.of(run.workTable(table.id()));
    };
  }

  /// Leaves it to a step when to open its input, and in what scope.
  private Function<Scope, Pipeline> later(PlanNode input) {
    return scope -> open(input, scope);
  }

  /// For a part of the plan whose rows others may need, so that no join's filter applies to it.
  private PlanOpener in(Run other) {
    return new PlanOpener(tables, statistics, other, Map.of());
  }

  private Pipeline values(PlanNode.Values node) {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (List<Expression> expressions : node.rows()) {
      List<@Nullable Object> row = new ArrayList<>(expressions.size());
      expressions.forEach(expression -> row.add(run.evaluators().value(expression)));
      rows.add(row);
    }
    Iterator<Batch> batches = Batch.ofRows(node.types(), rows).iterator();
    return Pipeline.single(() -> batches.hasNext() ? batches.next() : null);
  }

  private Pipeline join(HashJoin node, Scope scope) {
    Joining.Probe probe =
        (added, probing) -> {
          Map<Integer, RuntimeFilter> published = new HashMap<>(filters);
          published.putAll(added);
          return new PlanOpener(tables, statistics, run, published).open(node.probe(), probing);
        };
    return Joining.open(node, later(node.build()), probe, run.evaluators(), scope);
  }

  private long bound(Sort node) {
    Expression bound = node.bound();
    return bound != null && run.evaluators().value(bound) instanceof Long count && count >= 0
        ? count
        : Long.MAX_VALUE;
  }

  /// Rows that are written out in the statement stay one split, so every reader has them in order.
  private Pipeline union(UnionAll node, Scope scope) {
    Pipeline all =
        Pipeline.concat(node.inputs().stream().map(input -> open(input, scope)).toList());
    return node.contains(PlanNode.Scan.class::isInstance) ? all : Pipeline.single(all.readAlone());
  }
}
