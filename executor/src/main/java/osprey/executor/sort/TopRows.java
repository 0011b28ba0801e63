package osprey.executor.sort;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.IntBinaryOperator;
import java.util.stream.Stream;
import osprey.executor.key.ValueOrder;
import osprey.executor.pipeline.Pipeline;
import osprey.executor.pipeline.RowNumbers;
import osprey.executor.pipeline.RowStore;
import osprey.executor.pipeline.Scope;
import osprey.executor.pipeline.Sink;
import osprey.executor.plan.Lists;
import osprey.executor.plan.SortKey;
import osprey.spi.memory.Reservation;
import osprey.spi.type.Type;
import osprey.spi.vector.Batch;
import osprey.spi.vector.FlatVector;
import osprey.spi.vector.Gatherer;
import osprey.spi.vector.LongBuilder;
import osprey.spi.vector.Selection;
import osprey.spi.vector.Vector;
import osprey.spi.vector.VectorBuilder;

/// Keeps the first rows in sort order of those that one lane sees. Once it has enough, the last of
/// them turns away every row that does not come before it.
final class TopRows implements Sink {
  /// With a small bound, this many rows gather between two sorts.
  private static final int SLACK_ROWS = 256;

  /// Unless they take more than this.
  private static final int SLACK_BYTES = 4 << 20;

  private final List<Type> types;
  private final List<SortKey> keys;
  private final int bound;
  private final Scope scope;
  private final Reservation reservation;
  private final Gatherer gatherer = new Gatherer();
  private final int[] undecided = RowNumbers.buffer();
  private final int[] accepted = RowNumbers.buffer();
  private final int[] places = RowNumbers.buffer();
  private List<VectorBuilder> kept;
  private int keptCount;

  /// The split of each kept row, by which ties are put in the input's order.
  private LongBuilder splits = new LongBuilder();

  /// Whether the first `bound` kept rows are sorted.
  private boolean full;

  /// Whether batches keep beating the rows that are kept, as those of oppositely sorted input do.
  private boolean crowded;

  private TopRows(List<Type> types, List<SortKey> keys, int bound, Scope scope) {
    this.types = types;
    this.keys = keys;
    this.bound = bound;
    this.scope = scope;
    this.reservation = scope.reserve("the first rows of a sort");
    this.kept = types.stream().map(VectorBuilder::of).toList();
  }

  /// Rows among which a stable sort finds the same first `bound` as among the whole input.
  static Pipeline candidates(
      Pipeline input, List<Type> types, List<SortKey> keys, int bound, Scope scope) {
    List<TopRows> lanes = scope.drain(input, () -> new TopRows(types, keys, bound, scope));
    List<Batch> parts = lanes.stream().map(TopRows::withSplits).toList();
    List<Type> widened = Lists.concat(types, List.of(Type.INT8));
    RowStore rows = RowStore.of(parts, widened, false, scope, scope.reserve("sorted rows"));
    int[] order = RowSorter.sort(rows, widened, List.of(SortKey.ascending(types.size())), scope);
    return rows.read(order, order.length);
  }

  private Batch withSplits() {
    return new Batch(
        Stream.concat(kept.stream(), Stream.of(splits))
            .map(VectorBuilder::build)
            .toArray(Vector[]::new),
        keptCount);
  }

  @Override
  public void accept(int split, Batch batch) {
    Selection contenders = crowded ? bestOfBatch(batch) : Selection.all(batch.rowCount());
    int count = full ? rowsBeforeLast(batch, contenders) : contenders.count();
    crowded = !keys.isEmpty() && count >= (crowded ? bound : 2 * bound + SLACK_ROWS);
    if (count == 0) {
      return;
    }
    int[] rows = full ? accepted : contenders.rows();

    long bytes = 0;
    for (int column = 0; column < types.size(); column++) {
      kept.get(column).appendRows(batch.column(column), rows, count);
      bytes += kept.get(column).retainedBytes();
    }
    for (int i = 0; i < count; i++) {
      splits.appendLong(split);
    }
    keptCount += count;
    reservation.resize(bytes + splits.retainedBytes());
    if (keptCount >= 2 * bound + (bytes > SLACK_BYTES ? 1 : SLACK_ROWS)) {
      trim();
    }
  }

  /// Drops the rows whose first digit alone puts `bound` others of the batch before them.
  private Selection bestOfBatch(Batch batch) {
    int rowCount = batch.rowCount();
    Selection all = Selection.all(rowCount);
    SortKey key = keys.getFirst();
    FlatVector values = gatherer.flatten(batch.column(key.column()), rowCount);
    if (values.nulls() != null || rowCount <= bound) {
      return all;
    }
    long[] digits = new long[rowCount];
    SortDigits first = new SortDigits(values, rowCount, types.get(key.column()), key);
    first.load(first.firstDepth(), all.rows(), 0, rowCount, digits);
    // Input that keeps beating its past has its best rows at the end.
    PriorityQueue<Long> best = new PriorityQueue<>(Comparator.reverseOrder());
    Arrays.stream(digits, rowCount - bound, rowCount).forEach(best::add);
    long worst = best.element();
    for (int row = rowCount - bound - 1; row >= 0; row--) {
      if (digits[row] < worst) {
        best.remove();
        best.add(digits[row]);
        worst = best.element();
      }
    }
    int count = 0;
    for (int row = 0; row < rowCount; row++) {
      undecided[count] = row;
      count += digits[row] <= worst ? 1 : 0;
    }
    return new Selection(undecided, count);
  }

  /// Fills `accepted`. A later key is only read in the rows that tie on all before it.
  private int rowsBeforeLast(Batch batch, Selection contenders) {
    int found = 0;
    int tied = contenders.count();
    int[] rows = contenders.rows();
    for (int index = 0; index < keys.size() && tied > 0; index++) {
      SortKey key = keys.get(index);
      Vector column = gatherer.select(batch.column(key.column()), new Selection(rows, tied));
      IntBinaryOperator order =
          ValueOrder.of(
              types.get(key.column()),
              gatherer.flatten(column, tied),
              kept.get(key.column()).build(),
              key.descending(),
              key.nullsFirst());
      int notAfter = 0;
      for (int i = 0; i < tied; i++) {
        places[notAfter] = i;
        notAfter += order.applyAsInt(i, bound - 1) <= 0 ? 1 : 0;
      }
      tied = 0;
      for (int i = 0; i < notAfter; i++) {
        if (order.applyAsInt(places[i], bound - 1) < 0) {
          accepted[found++] = rows[places[i]];
        } else {
          undecided[tied++] = rows[places[i]];
        }
      }
      rows = undecided;
    }
    Arrays.sort(accepted, 0, found);
    return found;
  }

  private void trim() {
    Batch all = withSplits();
    int[] order =
        RowSorter.sort(new RowStore(List.of(all.columns()), keptCount), types, keys, scope);
    kept = types.stream().map(VectorBuilder::of).toList();
    for (int column = 0; column < types.size(); column++) {
      kept.get(column).appendRows(all.column(column), order, bound);
    }
    splits = new LongBuilder();
    splits.appendRows(all.column(types.size()), order, bound);
    keptCount = bound;
    full = true;
  }
}
