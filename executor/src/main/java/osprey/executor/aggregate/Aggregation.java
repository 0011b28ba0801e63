package osprey.executor.aggregate;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import osprey.executor.expression.Evaluators;
import osprey.executor.pipeline.OrderedReader;
import osprey.executor.pipeline.Pipeline;
import osprey.executor.pipeline.Scope;
import osprey.executor.pipeline.Sink;
import osprey.executor.plan.AggregateCall;
import osprey.executor.plan.PlanNode;
import osprey.executor.plan.PlanNode.Aggregate;
import osprey.executor.plan.SortKey;
import osprey.functions.call.Call;
import osprey.spi.type.Type;

/// GROUP BY and its aggregates. Calls with DISTINCT or ORDER BY get their input in later passes.
public final class Aggregation {

  private final Aggregate node;
  private final Evaluators evaluators;
  private final Scope scope;
  private final Grouping grouping;
  private final List<Layout.Feed> directFeeds = new ArrayList<>();
  private final Map<DeferredInput.Shape, List<Integer>> deferredCalls = new LinkedHashMap<>();

  /// Whether the input must reach one lane, in its order.
  private boolean ordered;

  public Aggregation(Aggregate node, Evaluators evaluators, Scope scope) {
    this.node = node;
    this.evaluators = evaluators;
    this.scope = scope;
    List<Call> calls = node.calls().stream().map(AggregateCall::call).toList();
    grouping =
        new Grouping(PlanNode.pick(node.input().types(), node.keys()), calls, evaluators, scope);
    ordered = node.input().isSorted();
    for (int index = 0; index < calls.size(); index++) {
      AggregateCall call = node.calls().get(index);
      boolean sensitive = evaluators.accumulator(call.call()).isOrderSensitive();
      if (!call.distinct() && call.order().isEmpty()) {
        directFeeds.add(new Layout.Feed(index, call.arguments(), call.filter()));
        ordered |= sensitive;
        continue;
      }
      List<SortKey> order = call.order();
      if (call.distinct() && sensitive) {
        // PostgreSQL finds duplicates by sorting, and queries rely on the order that this leaves.
        order = PlanNode.concat(order, call.arguments().stream().map(SortKey::ascending).toList());
      }
      deferredCalls
          .computeIfAbsent(
              new DeferredInput.Shape(call.arguments(), call.filter(), call.distinct(), order),
              _ -> new ArrayList<>())
          .add(index);
    }
  }

  public Pipeline run(Function<Scope, Pipeline> input) {
    try (Scope deferring = scope.nested()) {
      for (DeferredInput deferred :
          scope.within(reading -> read(input.apply(reading), reading, deferring))) {
        try (Scope feeding = scope.nested()) {
          deferred.feed(grouping, feeding);
        }
      }
    }
    return grouping.results();
  }

  private List<DeferredInput> read(Pipeline input, Scope reading, Scope deferring) {
    List<Type> types = node.input().types();
    Pipeline rows = ordered ? OrderedReader.serialize(input, types, reading) : input;
    List<DeferredInput> deferred = new ArrayList<>();
    List<Supplier<Sink>> takers = new ArrayList<>();
    deferredCalls.forEach(
        (shape, calls) -> {
          deferred.add(
              new DeferredInput(shape, calls, node, rows.splitCount(), evaluators, deferring));
          takers.add(deferred.getLast()::newSink);
        });
    if (ordered
        || !directFeeds.isEmpty()
        || deferred.stream().noneMatch(DeferredInput::coversAllGroups)) {
      takers.add(grouping.input(new Layout(types, node.keys(), directFeeds), ordered));
    }
    reading.drain(
        rows,
        () -> {
          List<Sink> sinks = takers.stream().map(Supplier::get).toList();
          return (split, batch) -> sinks.forEach(sink -> sink.accept(split, batch));
        });
    return deferred;
  }
}
