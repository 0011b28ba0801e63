package osprey.executor.aggregate;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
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
import osprey.spi.memory.Reservation;
import osprey.spi.type.Type;

/// Groups rows. Each lane aggregates what it reads, and their groups are merged at the end.
public final class Aggregation {
  private final Aggregate node;
  private final Evaluators evaluators;
  private final Scope scope;
  private final List<Type> keyTypes;
  private final List<Call> calls;
  private final List<Feed> directFeeds = new ArrayList<>();
  private final Map<DeferredInput.Shape, List<Integer>> deferredCalls = new LinkedHashMap<>();
  private final List<Groups> lanes = new CopyOnWriteArrayList<>();

  /// Whether the input must reach one lane, in its order.
  private boolean ordered;

  public Aggregation(Aggregate node, Evaluators evaluators, Scope scope) {
    this.node = node;
    this.evaluators = evaluators;
    this.scope = scope;
    keyTypes = PlanNode.pick(node.input().types(), node.keys());
    calls = node.calls().stream().map(AggregateCall::call).toList();
    ordered = node.input().isSorted();
    for (int index = 0; index < calls.size(); index++) {
      AggregateCall call = node.calls().get(index);
      boolean sensitive = evaluators.accumulator(call.call()).isOrderSensitive();
      if (!call.distinct() && call.order().isEmpty()) {
        directFeeds.add(new Feed(index, call.arguments(), call.filter()));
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
      Map<DeferredInput.Shape, DeferredInput> deferred = new LinkedHashMap<>();
      scope.within(reading -> readInput(input.apply(reading), reading, deferring, deferred));
      deferred.forEach((shape, rows) -> scope.within(reading -> feed(shape, rows, reading)));
    }
    return GroupMerger.merge(lanes, this::newGroups, scope);
  }

  private List<Sink> readInput(
      Pipeline input,
      Scope reading,
      Scope deferring,
      Map<DeferredInput.Shape, DeferredInput> deferred) {
    Pipeline rows = ordered ? OrderedReader.serialize(input, node.input().types(), reading) : input;
    for (DeferredInput.Shape shape : deferredCalls.keySet()) {
      deferred.put(shape, new DeferredInput(shape, node, rows.splitCount(), evaluators, deferring));
    }
    return reading.drain(
        rows,
        () -> {
          Groups groups = newLane();
          List<Sink> others = deferred.values().stream().map(DeferredInput::newSink).toList();
          return (split, batch) -> {
            groups.add(batch, node.keys(), directFeeds);
            for (Sink other : others) {
              other.accept(split, batch);
            }
          };
        });
  }

  private List<Sink> feed(DeferredInput.Shape shape, DeferredInput rows, Scope reading) {
    List<Integer> keys = rows.positions(node.keys());
    List<Feed> feeds =
        Objects.requireNonNull(deferredCalls.get(shape)).stream()
            .map(call -> new Feed(call, rows.positions(shape.arguments()), OptionalInt.empty()))
            .toList();
    Queue<Groups> idle = new ConcurrentLinkedQueue<>(lanes);
    return reading.drain(
        rows.read(reading),
        () -> {
          Groups groups = Objects.requireNonNullElseGet(idle.poll(), this::newLane);
          return (_, batch) -> groups.add(batch, keys, feeds);
        });
  }

  private Groups newLane() {
    Groups groups = newGroups(scope.reserve("groups"));
    lanes.add(groups);
    return groups;
  }

  private Groups newGroups(Reservation reservation) {
    return new Groups(keyTypes, calls, evaluators, reservation);
  }
}
