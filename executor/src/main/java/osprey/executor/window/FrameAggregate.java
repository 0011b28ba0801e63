package osprey.executor.window;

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
/// covers `4^n` rows, so a frame is a few rows at each edge and, between them, a frame of the next
/// level. Neighbouring rows mostly share that one, which makes the cost of a row nearly constant.
/// Parts are added from left to right, which keeps the order of the rows.
final class FrameAggregate implements WindowFunction {
  private static final int FAN_OUT = 4;

  /// Frames this short take their nodes one by one.
  private static final int DIRECT_NODES = 8;

  /// Floating-point sums depend on how additions are grouped. In an input this small, every frame
  /// can afford to add its rows one by one as PostgreSQL does.
  private static final int SEQUENTIAL_FLOAT_ROWS = 1024;

  private final Call call;
  private final Evaluators evaluators;
  private final Frames frames;
  private final List<FlatVector> arguments;
  private final @Nullable LongVector filter;
  private final int directNodes;
  private final BatchGatherer argumentGatherer;
  private final Gatherer resultGatherer = new Gatherer();
  private final Level rowLevel;

  /// Consecutive rows with the same frame share a group of the results.
  private final int[] groupOfRow = RowNumbers.buffer();

  private final int[] rowOfGroup = RowNumbers.buffer();

  /// Nodes of one level that wait to be added, and the group that takes each.
  private final int[] pendingNodes = RowNumbers.buffer();

  private final int[] pendingGroups = RowNumbers.buffer();
  private int pending;

  FrameAggregate(WindowCall call, Partitions rows, Frames frames, Evaluators evaluators) {
    this.call = call.call();
    this.evaluators = evaluators;
    this.frames = frames;
    arguments = call.arguments().stream().map(rows::column).toList();
    filter = call.filter().isPresent() ? (LongVector) rows.column(call.filter().getAsInt()) : null;
    boolean sequential =
        call.call().resultType().storage() == Storage.DOUBLE
            && rows.size() <= SEQUENTIAL_FLOAT_ROWS;
    directNodes = sequential ? SEQUENTIAL_FLOAT_ROWS : DIRECT_NODES;
    argumentGatherer = new BatchGatherer(arguments.size());
    rowLevel = new Level(null, rows.size());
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
    rowLevel.clear(groups);
    for (int piece = 0; piece < frames.pieceCount(); piece++) {
      RowNumbers.compose(frames.starts(piece), rowOfGroup, groups, rowLevel.starts);
      RowNumbers.compose(frames.ends(piece), rowOfGroup, groups, rowLevel.ends);
      rowLevel.addFrames(groups);
    }
    Vector values = rowLevel.results.result(0, groups);
    return groups == count ? values : resultGatherer.take(values, groupOfRow, count);
  }

  @Override
  public long retainedBytes() {
    long bytes = 0;
    for (Level level = rowLevel; level != null; level = level.above) {
      bytes +=
          level.results.retainedBytes() + (level.nodes == null ? 0 : level.nodes.retainedBytes());
    }
    return bytes;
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

  /// One level of the tree, and a batch of frames over its nodes.
  private final class Level {
    /// A group for each node, or null where the nodes are the rows.
    final @Nullable Accumulator nodes;

    final int nodeCount;

    /// A group for each frame.
    final Accumulator results = evaluators.accumulator(call);

    final int[] starts = RowNumbers.buffer();
    final int[] ends = RowNumbers.buffer();

    /// The frames too long for this level alone, and the frame of the level above that each
    /// contains.
    final int[] longFrames = RowNumbers.buffer();

    final int[] middles = RowNumbers.buffer();
    @Nullable Level above;

    Level(@Nullable Accumulator nodes, int nodeCount) {
      this.nodes = nodes;
      this.nodeCount = nodeCount;
    }

    void clear(int frameCount) {
      results.reset();
      results.grow(frameCount);
    }

    /// Adds the nodes of each frame to its group of the results.
    void addFrames(int frameCount) {
      int longCount = 0;
      for (int frame = 0; frame < frameCount; frame++) {
        boolean isLong = ends[frame] - starts[frame] > directNodes;
        int edgeEnd = isLong ? Math.ceilDiv(starts[frame], FAN_OUT) * FAN_OUT : ends[frame];
        add(results, frame, starts[frame], edgeEnd);
        longFrames[longCount] = frame;
        longCount += isLong ? 1 : 0;
      }
      flush(results);
      if (longCount > 0) {
        addMiddles(longCount);
        for (int i = 0; i < longCount; i++) {
          int end = ends[longFrames[i]];
          add(results, longFrames[i], end / FAN_OUT * FAN_OUT, end);
        }
        flush(results);
      }
    }

    private void addMiddles(int longCount) {
      Level upper = above();
      int distinct = 0;
      for (int i = 0; i < longCount; i++) {
        int start = Math.ceilDiv(starts[longFrames[i]], FAN_OUT);
        int end = ends[longFrames[i]] / FAN_OUT;
        if (i == 0 || start != upper.starts[distinct - 1] || end != upper.ends[distinct - 1]) {
          upper.starts[distinct] = start;
          upper.ends[distinct++] = end;
        }
        middles[i] = distinct - 1;
      }
      upper.clear(distinct);
      upper.addFrames(distinct);
      results.merge(upper.results, middles, longFrames, longCount);
    }

    private Level above() {
      if (above == null) {
        int parentCount = nodeCount / FAN_OUT;
        Accumulator parents = evaluators.accumulator(call);
        parents.grow(parentCount);
        for (int parent = 0; parent < parentCount; parent++) {
          add(parents, parent, parent * FAN_OUT, (parent + 1) * FAN_OUT);
        }
        flush(parents);
        above = new Level(parents, parentCount);
      }
      return above;
    }

    private void add(Accumulator target, int group, int fromNode, int toNode) {
      for (int node = fromNode; node < toNode; node++) {
        if (filter == null
            || nodes != null
            || (!filter.isNull(node) && filter.values()[node] != 0)) {
          pendingNodes[pending] = node;
          pendingGroups[pending++] = group;
          if (pending == Batch.MAX_ROWS) {
            flush(target);
          }
        }
      }
    }

    private void flush(Accumulator target) {
      evaluators.session().checkCancelled();
      if (pending > 0 && nodes != null) {
        target.merge(nodes, pendingNodes, pendingGroups, pending);
      } else if (pending > 0) {
        target.add(
            pendingGroups,
            argumentGatherer.take(arguments, pendingNodes, pending).columns(),
            pending);
      }
      pending = 0;
    }
  }
}
