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
import osprey.executor.key.KeyTable;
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
import osprey.spi.vector.Batch;

/// Groups rows. Each lane aggregates what it reads, and their groups are merged at the end.
public final class Aggregation {
  private static final int MIN_CLOSED_GROUPS = 1024;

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

  private List<InputSink> readInput(
      Pipeline input,
      Scope reading,
      Scope deferring,
      Map<DeferredInput.Shape, DeferredInput> deferred) {
    Pipeline rows = ordered ? OrderedReader.serialize(input, node.input().types(), reading) : input;
    for (DeferredInput.Shape shape : deferredCalls.keySet()) {
      deferred.put(shape, new DeferredInput(shape, node, rows.splitCount(), evaluators, deferring));
    }
    return reading.drain(
        rows, () -> new InputSink(deferred.values().stream().map(DeferredInput::newSink).toList()));
  }

  private final class InputSink implements Sink {
    private final List<Sink> deferred;
    private Groups groups = newLane();
    private int lastSplit = -1;

    /// The greatest key among the groups that the lane has closed.
    private long closedUpTo = Long.MIN_VALUE;

    InputSink(List<Sink> deferred) {
      this.deferred = deferred;
    }

    @Override
    public void accept(int split, Batch batch) {
      // While keys ascend they will not come again, so each split starts on a small, fresh table.
      KeyTable keys = groups.keys();
      if (split != lastSplit
          && keys.size() >= MIN_CLOSED_GROUPS
          && keys.isAscending()
          && keys.range().min() >= closedUpTo) {
        closedUpTo = keys.range().max();
        groups = newLane();
      }
      lastSplit = split;
      groups.add(batch, node.keys(), directFeeds);
      for (Sink other : deferred) {
        other.accept(split, batch);
      }
    }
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
