package osprey.executor.window;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import osprey.executor.expression.Evaluators;
import osprey.executor.pipeline.BatchGatherer;
import osprey.executor.pipeline.RowNumbers;
import osprey.executor.plan.WindowCall;
import osprey.functions.call.Accumulator;
import osprey.functions.call.Call;
import osprey.spi.type.Storage;
import osprey.spi.vector.Batch;
import osprey.spi.vector.FlatVector;
import osprey.spi.vector.Gatherer;
import osprey.spi.vector.LongVector;
import osprey.spi.vector.Vector;

/// An aggregate over each row's frame, from a segment tree of partial results. A node of level `n`
/// covers `4^n` rows, so any frame is a few nodes of each level. They are merged from left to
/// right, which keeps the order of the rows, and for a whole batch of frames at a time.
final class FrameAggregate implements WindowFunction {
  private static final int FAN_OUT_BITS = 2;

  /// Frames this short take their rows one by one.
  private static final int DIRECT_ROWS = 8;

  /// Floating-point results depend on how additions are grouped, so they go one by one for longer.
  private static final int DIRECT_FLOAT_ROWS = 128;

  private final Call call;
  private final Evaluators evaluators;
  private final int rowCount;
  private final Frames frames;
  private final List<FlatVector> arguments;
  private final @Nullable LongVector filter;
  private final int directRows;
  private final BatchGatherer argumentGatherer;
  private final Gatherer resultGatherer = new Gatherer();

  /// The levels from 1 up, as far as a frame has needed them.
  private final List<Accumulator> levels = new ArrayList<>();

  private final Accumulator results;

  /// Consecutive rows with the same frame share a group of `results`.
  private final int[] groupOfRow = RowNumbers.buffer();

  private final int[] rowOfGroup = RowNumbers.buffer();
  private final int[] topLevels = RowNumbers.buffer();

  /// Nodes of one level that wait to be added, and the group that takes each.
  private final int[] pendingNodes = RowNumbers.buffer();

  private final int[] pendingGroups = RowNumbers.buffer();
  private int pending;

  FrameAggregate(WindowCall call, Partitions rows, Frames frames, Evaluators evaluators) {
    this.call = call.call();
    this.evaluators = evaluators;
    this.rowCount = rows.size();
    this.frames = frames;
    arguments = call.arguments().stream().map(rows::column).toList();
    filter = call.filter().isPresent() ? (LongVector) rows.column(call.filter().getAsInt()) : null;
    directRows =
        call.call().resultType().storage() == Storage.DOUBLE ? DIRECT_FLOAT_ROWS : DIRECT_ROWS;
    argumentGatherer = new BatchGatherer(arguments.size());
    results = evaluators.accumulator(call.call());
  }

  @Override
  public Vector evaluate(int from, int count) {
    frames.find(from, count);
    int groups = 0;
    for (int row = 0; row < count; row++) {
      if (row == 0 || !repeatsFrame(row)) {
        rowOfGroup[groups++] = row;
      }
      groupOfRow[row] = groups - 1;
    }
    results.reset();
    results.grow(groups);
    for (int piece = 0; piece < frames.pieceCount(); piece++) {
      addPiece(frames.starts(piece), frames.ends(piece), groups);
    }
    Vector values = results.result(0, groups);
    return groups == count ? values : resultGatherer.take(values, groupOfRow, count);
  }

  @Override
  public long retainedBytes() {
    return results.retainedBytes() + levels.stream().mapToLong(Accumulator::retainedBytes).sum();
  }

  private boolean repeatsFrame(int row) {
    boolean same = true;
    for (int piece = 0; piece < frames.pieceCount(); piece++) {
      same &=
          frames.starts(piece)[row] == frames.starts(piece)[row - 1]
              && frames.ends(piece)[row] == frames.ends(piece)[row - 1];
    }
    return same;
  }

  private void addPiece(int[] starts, int[] ends, int groups) {
    int highest = 0;
    for (int group = 0; group < groups; group++) {
      int start = starts[rowOfGroup[group]];
      int end = ends[rowOfGroup[group]];
      int top = 0;
      while (end - start > directRows && firstNode(start, top + 1) < endNode(end, top + 1)) {
        top++;
      }
      topLevels[group] = top;
      highest = Math.max(highest, top);
    }
    while (levels.size() < highest) {
      buildLevel();
    }
    for (int level = 0; level <= highest; level++) {
      for (int group = 0; group < groups; group++) {
        int start = starts[rowOfGroup[group]];
        if (level <= topLevels[group]) {
          int to =
              level == topLevels[group]
                  ? endNode(ends[rowOfGroup[group]], level)
                  : firstNode(start, level + 1) << FAN_OUT_BITS;
          add(results, group, level, firstNode(start, level), to);
        }
      }
      flush(results, level);
    }
    for (int level = highest - 1; level >= 0; level--) {
      for (int group = 0; group < groups; group++) {
        int end = ends[rowOfGroup[group]];
        if (level < topLevels[group]) {
          add(results, group, level, endNode(end, level + 1) << FAN_OUT_BITS, endNode(end, level));
        }
      }
      flush(results, level);
    }
  }

  /// The first node of a level that starts at or after a row.
  private static int firstNode(int start, int level) {
    return -(-start >> (level * FAN_OUT_BITS));
  }

  /// The node after the last of a level that ends at or before a row.
  private static int endNode(int end, int level) {
    return end >> (level * FAN_OUT_BITS);
  }

  private void buildLevel() {
    int below = levels.size();
    int nodes = endNode(rowCount, below + 1);
    Accumulator level = evaluators.accumulator(call);
    level.grow(nodes);
    for (int node = 0; node < nodes; node++) {
      add(level, node, below, node << FAN_OUT_BITS, (node + 1) << FAN_OUT_BITS);
    }
    flush(level, below);
    levels.add(level);
  }

  private void add(Accumulator target, int group, int level, int fromNode, int toNode) {
    for (int node = fromNode; node < toNode; node++) {
      if (level > 0 || filter == null || (!filter.isNull(node) && filter.values()[node] != 0)) {
        pendingNodes[pending] = node;
        pendingGroups[pending++] = group;
        if (pending == Batch.MAX_ROWS) {
          flush(target, level);
        }
      }
    }
  }

  private void flush(Accumulator target, int level) {
    evaluators.session().checkCancelled();
    if (pending > 0 && level == 0) {
      Batch taken = argumentGatherer.take(arguments, pendingNodes, pending);
      target.add(pendingGroups, taken.columns(), pending);
    } else if (pending > 0) {
      target.merge(levels.get(level - 1), pendingNodes, pendingGroups, pending);
    }
    pending = 0;
  }
}
