package osprey.executor.window;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import osprey.executor.expression.Evaluators;
import osprey.executor.key.KeyEquality;
import osprey.executor.pipeline.BatchGatherer;
import osprey.executor.pipeline.Lane;
import osprey.executor.pipeline.Pipeline;
import osprey.executor.pipeline.Scope;
import osprey.executor.plan.Frame;
import osprey.executor.plan.PlanNode;
import osprey.executor.plan.PlanNode.Window;
import osprey.executor.plan.SortKey;
import osprey.executor.plan.WindowCall;
import osprey.executor.sort.SortedRows;
import osprey.functions.call.Signature;
import osprey.spi.error.OspreyException;
import osprey.spi.memory.Reservation;
import osprey.spi.type.Type;
import osprey.spi.vector.Batch;
import osprey.spi.vector.FlatVector;
import osprey.spi.vector.Gatherer;
import osprey.spi.vector.Vector;

/// Sorts a window's input and cuts it between partitions into splits, whose calls lanes compute.
public final class Windowing {
  private static final int SPLIT_ROWS = 16_384;

  /// The runs of a split's rows, and about two of its columns in sorted order.
  private static final int BYTES_PER_ROW = 5 * Integer.BYTES + 2 * Long.BYTES;

  private final Window node;
  private final List<Type> types;
  private final Evaluators evaluators;
  private final Scope scope;
  private final SortedRows sorted;
  private final boolean[] beginsPartition;
  private final boolean[] beginsPeers;

  public Windowing(
      Window node, Function<Scope, Pipeline> input, Evaluators evaluators, Scope scope) {
    this.node = node;
    this.types = node.input().types();
    this.evaluators = evaluators;
    this.scope = scope;
    for (WindowCall call : node.calls()) {
      if (call.frame().start() instanceof Frame.Bound.Offset offset) {
        Frames.offset(offset, false, evaluators);
      }
      if (call.frame().end() instanceof Frame.Bound.Offset offset) {
        Frames.offset(offset, true, evaluators);
      }
    }
    List<SortKey> partitionKeys = node.partition().stream().map(SortKey::ascending).toList();
    sorted = SortedRows.of(input, types, PlanNode.concat(partitionKeys, node.order()), scope);
    beginsPartition = new boolean[sorted.order().length];
    markChanges(partitionKeys, beginsPartition);
    beginsPeers = beginsPartition.clone();
    markChanges(node.order(), beginsPeers);
  }

  /// Flags the first row, and each that differs from the one before it in a key.
  private void markChanges(List<SortKey> keys, boolean[] flags) {
    int[] order = sorted.order();
    List<FlatVector> columns =
        keys.stream().map(k -> sorted.rows().flatColumn(k.column())).toList();
    scope.forEach(
        Math.ceilDiv(order.length, SPLIT_ROWS),
        chunk -> {
          int from = Math.max(1, chunk * SPLIT_ROWS);
          int count = Math.min(order.length, (chunk + 1) * SPLIT_ROWS) - from;
          int[] rows = Arrays.copyOfRange(order, from, from + count);
          int[] previous = Arrays.copyOfRange(order, from - 1, from - 1 + count);
          boolean[] differs = Arrays.copyOfRange(flags, from, from + count);
          for (int key = 0; key < keys.size(); key++) {
            FlatVector column = columns.get(key);
            FlatVector values = new Gatherer().takeFlat(column, rows, count);
            Type type = types.get(keys.get(key).column());
            KeyEquality.markDifferences(type, values, column, previous, count, differs);
          }
          System.arraycopy(differs, 0, flags, from, count);
        });
    if (flags.length > 0) {
      flags[0] = true;
    }
  }

  public Pipeline pipeline() {
    List<Integer> cuts = new ArrayList<>();
    for (int row = 0; row < beginsPartition.length; row += SPLIT_ROWS) {
      while (row < beginsPartition.length && !beginsPartition[row]) {
        row++;
      }
      if (row < beginsPartition.length) {
        cuts.add(row);
      }
    }
    cuts.add(beginsPartition.length);
    return cuts.size() == 1
        ? Pipeline.EMPTY
        : new Pipeline(cuts.size() - 1, () -> new WindowLane(cuts));
  }

  private WindowFunction function(WindowCall call, Partitions rows) {
    Frames frames = new Frames(call.frame(), node, rows, evaluators);
    if (call.call().signature().form() == Signature.Form.AGGREGATE) {
      return new FrameAggregate(call, rows, frames, evaluators);
    }
    Rankings rankings = new Rankings(rows);
    return switch (call.call().name()) {
      case "row_number" -> rankings.rowNumber();
      case "rank" -> rankings.rank();
      case "dense_rank" -> rankings.denseRank();
      case "percent_rank" -> rankings.percentRank();
      case "cume_dist" -> rankings.cumulativeDistribution();
      case "ntile" -> rankings.ntile(call.arguments().getFirst());
      case "lag" -> OtherRowValue.shifted(call, rows, -1);
      case "lead" -> OtherRowValue.shifted(call, rows, 1);
      case "first_value", "nth_value" -> OtherRowValue.nth(call, rows, frames);
      case "last_value" -> OtherRowValue.last(call, rows, frames);
      default -> throw OspreyException.unsupported(call.call().name() + " as a window function");
    };
  }

  private final class WindowLane implements Lane {
    private final List<Integer> cuts;
    private final Reservation reservation = scope.reserve("window functions");
    private final BatchGatherer gatherer = new BatchGatherer(types.size());
    private @Nullable Partitions rows;
    private List<WindowFunction> functions = List.of();
    private int position;

    WindowLane(List<Integer> cuts) {
      this.cuts = cuts;
    }

    @Override
    public void start(int split) {
      reservation.resize((long) (cuts.get(split + 1) - cuts.get(split)) * BYTES_PER_ROW);
      Partitions started =
          new Partitions(
              sorted, beginsPartition, beginsPeers, cuts.get(split), cuts.get(split + 1));
      rows = started;
      functions = node.calls().stream().map(call -> function(call, started)).toList();
      position = 0;
    }

    @Override
    public @Nullable Batch next() {
      if (rows == null || position == rows.size()) {
        return null;
      }
      int count = Math.min(Batch.MAX_ROWS, rows.size() - position);
      Vector[] columns =
          Arrays.copyOf(
              rows.rows(position, count, gatherer).columns(), types.size() + functions.size());
      long bytes = (long) rows.size() * BYTES_PER_ROW;
      for (int call = 0; call < functions.size(); call++) {
        columns[types.size() + call] = functions.get(call).evaluate(position, count);
        bytes += functions.get(call).retainedBytes();
      }
      reservation.resize(bytes);
      position += count;
      return new Batch(columns, count);
    }
  }
}
