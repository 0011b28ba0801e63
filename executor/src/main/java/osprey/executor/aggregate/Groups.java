package osprey.executor.aggregate;

import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import osprey.executor.expression.Evaluators;
import osprey.executor.key.KeyCursor;
import osprey.executor.key.KeyTable;
import osprey.executor.pipeline.BatchGatherer;
import osprey.functions.call.Accumulator;
import osprey.functions.call.Call;
import osprey.spi.memory.Reservation;
import osprey.spi.type.Type;
import osprey.spi.vector.Batch;
import osprey.spi.vector.FlatVector;
import osprey.spi.vector.Vector;

/// Some groups of an aggregation: their keys and the state of each call. One thread changes it.
final class Groups {
  private final KeyTable keys;
  private final List<Accumulator> accumulators;
  private final Reservation reservation;

  /// Null if there are no keys, and so one group.
  private final @Nullable KeyCursor cursor;

  private final BatchGatherer keyGatherer;
  private final RowPicker picker = new RowPicker();

  Groups(List<Type> keyTypes, List<Call> calls, Evaluators evaluators, Reservation reservation) {
    this.keys = new KeyTable(keyTypes);
    this.accumulators = calls.stream().map(evaluators::accumulator).toList();
    this.reservation = reservation;
    this.cursor = keyTypes.isEmpty() ? null : KeyCursor.adding(keys);
    this.keyGatherer = new BatchGatherer(keyTypes.size());
    growAccumulators();
  }

  KeyTable keys() {
    return keys;
  }

  int size() {
    return cursor == null ? 1 : keys.size();
  }

  /// @param hashes those of the rows' keys, if they are known
  void add(Batch input, Layout layout, long @Nullable [] hashes) {
    int[] numbers = cursor == null ? null : cursor.numbers(input.project(layout.keys()), hashes);
    growAccumulators();
    for (Layout.Feed feed : layout.feeds()) {
      Batch arguments = picker.pick(input, feed.arguments(), feed.filter());
      int count = arguments.rowCount();
      Accumulator accumulator = accumulators.get(feed.call());
      if (count > 0 && numbers == null) {
        accumulator.addAll(arguments.columns(), count);
      } else if (count > 0 && numbers != null) {
        accumulator.add(
            count == input.rowCount() ? numbers : picker.pick(numbers, count),
            arguments.columns(),
            count);
      }
    }
    account();
  }

  /// Adds the groups of another whose numbers are at places `from` to `to`. It only reads the
  /// other.
  void merge(Groups other, int[] otherNumbers, int from, int to) {

    for (int start = from; start < to; start += Batch.MAX_ROWS) {
      int count = Math.min(Batch.MAX_ROWS, to - start);
      int[] chunk = Arrays.copyOfRange(otherNumbers, start, start + count);
      int[] numbers = cursor == null ? new int[1] : cursor.addFrom(other.keys, chunk, count);
      growAccumulators();
      for (int call = 0; call < accumulators.size(); call++) {
        accumulators.get(call).merge(other.accumulators.get(call), chunk, numbers, count);
      }
      account();
    }
  }

  /// Gives the keys and results of the groups from `first` on, a batch at a time, and then null.
  Supplier<@Nullable Batch> results(int first) {
    List<FlatVector> keyColumns = keys.keys();
    return new Supplier<@Nullable Batch>() {
      private int from = first;

      @Override
      public @Nullable Batch get() {
        int count = Math.min(Batch.MAX_ROWS, size() - from);
        if (count == 0) {
          return null;
        }
        Vector[] columns =
            Arrays.copyOf(
                keyGatherer.slice(keyColumns, from, count).columns(),
                keyColumns.size() + accumulators.size());
        for (int call = 0; call < accumulators.size(); call++) {
          columns[keyColumns.size() + call] = accumulators.get(call).result(from, count);
        }
        from += count;
        return new Batch(columns, count);
      }
    };
  }

  private void growAccumulators() {
    for (Accumulator accumulator : accumulators) {
      accumulator.grow(size());
    }
  }

  private void account() {
    long bytes = keys.retainedBytes();
    for (Accumulator accumulator : accumulators) {
      bytes += accumulator.retainedBytes();
    }
    reservation.resize(bytes);
  }
}
