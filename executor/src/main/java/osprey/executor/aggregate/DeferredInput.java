package osprey.executor.aggregate;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import osprey.executor.expression.Evaluators;
import osprey.executor.pipeline.BatchCollector;
import osprey.executor.pipeline.OrderedReader;
import osprey.executor.pipeline.Pipeline;
import osprey.executor.pipeline.Scope;
import osprey.executor.pipeline.Sink;
import osprey.executor.plan.PlanNode;
import osprey.executor.plan.PlanNode.Aggregate;
import osprey.executor.plan.SortKey;
import osprey.executor.sort.SortedRows;
import osprey.spi.memory.Reservation;
import osprey.spi.type.Type;
import osprey.spi.vector.Batch;

/// The input of calls that cannot take rows as they come, because it must first be made distinct or
/// sorted. It is put aside during the main pass, and then read as a pipeline of its own.
final class DeferredInput {
  /// What calls must have in common to share an input.
  record Shape(
      List<Integer> arguments, OptionalInt filter, boolean distinct, List<SortKey> order) {}

  private final Shape shape;
  private final Evaluators evaluators;
  private final Scope scope;

  /// The columns of the aggregation's input that it keeps.
  private final List<Integer> columns;

  private final List<Type> types;
  private final List<Groups> distinctRows = new CopyOnWriteArrayList<>();
  private final BatchCollector allRows;

  DeferredInput(Shape shape, Aggregate node, int splitCount, Evaluators evaluators, Scope scope) {
    this.shape = shape;
    this.evaluators = evaluators;
    this.scope = scope;
    Set<Integer> needed = new LinkedHashSet<>(node.keys());
    needed.addAll(shape.arguments());
    shape.order().forEach(key -> needed.add(key.column()));
    columns = List.copyOf(needed);
    types = PlanNode.pick(node.input().types(), columns);
    allRows = new BatchCollector(splitCount, types, scope.reserve("an ordered aggregate's input"));
  }

  /// Where columns of the aggregation's input are in this one.
  List<Integer> positions(List<Integer> inputColumns) {
    return inputColumns.stream().map(columns::indexOf).toList();
  }

  /// Takes one lane's batches of the aggregation's input.
  Sink newSink() {
    RowPicker picker = new RowPicker();
    Sink target = shape.distinct() ? newDistinctSink() : allRows;
    return (split, batch) -> {
      Batch picked = picker.pick(batch, columns, shape.filter());
      if (picked.rowCount() > 0) {
        target.accept(split, picked);
      }
    };
  }

  private Sink newDistinctSink() {
    Groups groups = newDistinctRows(scope.reserve("a DISTINCT aggregate's input"));
    distinctRows.add(groups);
    List<Integer> all = positions(columns);
    return (_, batch) -> groups.add(batch, all, List.of());
  }

  private Groups newDistinctRows(Reservation reservation) {
    return new Groups(types, List.of(), evaluators, reservation);
  }

  /// The rows that were put aside. If they are sorted, they are one split.
  Pipeline read(Scope reading) {
    Function<Scope, Pipeline> rows =
        inner ->
            shape.distinct()
                ? GroupMerger.merge(distinctRows, this::newDistinctRows, inner)
                : Pipeline.of(allRows.batches());
    if (shape.order().isEmpty()) {
      return rows.apply(reading);
    }
    List<SortKey> keys =
        shape.order().stream()
            .map(
                key ->
                    new SortKey(columns.indexOf(key.column()), key.descending(), key.nullsFirst()))
            .toList();
    Pipeline sorted = SortedRows.sort(rows, types, keys, Long.MAX_VALUE, reading);
    return OrderedReader.serialize(sorted, types, reading);
  }
}
