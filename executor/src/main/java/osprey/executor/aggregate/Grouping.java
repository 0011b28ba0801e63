package osprey.executor.aggregate;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import osprey.executor.expression.Evaluators;
import osprey.executor.key.KeyTable;
import osprey.executor.pipeline.Lane;
import osprey.executor.pipeline.Pipeline;
import osprey.executor.pipeline.RowNumbers;
import osprey.executor.pipeline.Scope;
import osprey.executor.pipeline.Sink;
import osprey.functions.call.Call;
import osprey.spi.memory.Reservation;
import osprey.spi.type.Type;
import osprey.spi.vector.Batch;

/// The groups that any number of lanes find together.
///
/// Each lane has groups of its own while they fit the cache. After that it puts rows aside by the
/// partition of their keys, so that each partition can be grouped within the cache. At the end the
/// lanes' groups are merged, by partition if they are many, and the partitions become splits.
final class Grouping {
  /// Up to this many groups are simply added to those of the first lane.
  private static final int SERIAL_GROUPS = 32_768;

  private static final int MIN_CLOSED_GROUPS = 1024;
  private static final long CACHED_BYTES = 4 << 20;
  private static final int PARTITION_BITS = 6;

  /// The rows that all lanes put aside take at most this share of the memory that queries have.
  private static final int MEMORY_SHARE = 6;

  /// A lane's group numbers in the order of their partitions, and where each partition starts.
  private record Partitioned(Groups groups, int[] numbers, int[] starts) {}

  private final List<Type> keyTypes;
  private final List<Call> calls;
  private final Evaluators evaluators;
  private final Scope scope;
  private final List<Groups> laneGroups = new CopyOnWriteArrayList<>();
  private final Queue<Groups> idle = new ConcurrentLinkedQueue<>();
  private final List<ScatteredRows> scattered = new CopyOnWriteArrayList<>();

  /// The groups of each partition, if rows had to be grouped early to make room.
  private final Map<Integer, Groups> partitions = new ConcurrentHashMap<>();

  Grouping(List<Type> keyTypes, List<Call> calls, Evaluators evaluators, Scope scope) {
    this.keyTypes = keyTypes;
    this.calls = calls;
    this.evaluators = evaluators;
    this.scope = scope;
  }

  /// Starts on an input, whose lanes may go on with the groups of the last one's.
  ///
  /// @param ordered whether the rows come in an order that the calls must see
  Supplier<Sink> input(Layout layout, boolean ordered) {
    idle.clear();
    idle.addAll(laneGroups);
    return () -> new LaneSink(layout, ordered);
  }

  /// The keys and the results of all groups.
  Pipeline results() {
    long total = laneGroups.stream().mapToLong(Groups::size).sum();
    Groups first = laneGroups.isEmpty() ? newLaneGroups() : laneGroups.getFirst();
    if (scattered.isEmpty() && (laneGroups.size() == 1 || total - first.size() <= SERIAL_GROUPS)) {
      for (Groups other : laneGroups.subList(1, laneGroups.size())) {
        first.merge(other, RowNumbers.range(0, other.size()), 0, other.size());
      }
      return Pipeline.single(first.results(0));
    }
    Pipeline runs = scattered.isEmpty() ? SortedRuns.join(laneGroups) : null;
    return runs != null ? runs : mergeByPartition(total);
  }

  private Pipeline mergeByPartition(long total) {
    scope.reserve("merging groups").resize(total * Integer.BYTES);
    int bits =
        scattered.isEmpty()
            ? Math.min(
                PARTITION_BITS, Long.SIZE - Long.numberOfLeadingZeros(total / (SERIAL_GROUPS / 4)))
            : PARTITION_BITS;
    Function<KeyTable, int[]> partitioner =
        scattered.isEmpty()
            ? KeyTable.partitioner(laneGroups.stream().map(Groups::keys).toList(), bits)
            : keys -> keys.partitionByHash(bits);
    scattered.forEach(ScatteredRows::endChunk);
    Partitioned[] lanes = new Partitioned[laneGroups.size()];
    scope.forEach(
        lanes.length,
        lane -> {
          Groups groups = laneGroups.get(lane);
          int[] numbers = new int[groups.size()];
          int[] starts = RowNumbers.groupBy(partitioner.apply(groups.keys()), 1 << bits, numbers);
          lanes[lane] = new Partitioned(groups, numbers, starts);
        });
    return new Pipeline(1 << bits, () -> new PartitionLane(lanes));
  }

  private Groups newGroups(Reservation reservation) {
    return new Groups(keyTypes, calls, evaluators, reservation);
  }

  private Groups newLaneGroups() {
    Groups groups = newGroups(scope.reserve("groups"));
    laneGroups.add(groups);
    return groups;
  }

  private final class LaneSink implements Sink {
    private final Layout layout;
    private final boolean ordered;
    private Groups groups =
        Objects.requireNonNullElseGet(idle.poll(), Grouping.this::newLaneGroups);
    private @Nullable ScatteredRows aside;
    private int lastSplit = -1;

    /// The greatest key among the groups that the lane has closed.
    private long closedUpTo = Long.MIN_VALUE;

    LaneSink(Layout layout, boolean ordered) {
      this.layout = layout;
      this.ordered = ordered;
    }

    @Override
    public void accept(int split, Batch batch) {
      if (aside != null) {
        putAside(batch, aside);
        return;
      }
      // While keys ascend they will not come again, so each split starts on a small, fresh table.
      KeyTable keys = groups.keys();
      if (split != lastSplit
          && !ordered
          && keys.size() >= MIN_CLOSED_GROUPS
          && keys.isAscending()
          && keys.range().min() >= closedUpTo) {
        closedUpTo = keys.range().max();
        groups = newLaneGroups();
      }
      lastSplit = split;
      groups.add(batch, layout, null);
      if (!ordered
          && groups.keys().retainedBytes() > CACHED_BYTES
          && !groups.keys().isClustered()) {
        aside = new ScatteredRows(layout, PARTITION_BITS, scope.reserve("rows to group"));
        scattered.add(aside);
      }
    }

    private void putAside(Batch batch, ScatteredRows rows) {
      rows.add(batch);
      long allowance = Math.min(scope.memory().limit() / MEMORY_SHARE, scope.memory().unreserved());
      if (rows.chunkBytes() < allowance / scope.workers().cores()) {
        return;
      }
      for (int partition = 0; partition < 1 << PARTITION_BITS; partition++) {
        scope.session().checkCancelled();
        Groups shared =
            partitions.computeIfAbsent(partition, _ -> newGroups(scope.reserve("groups")));
        synchronized (shared) {
          rows.feed(partition, shared);
        }
      }
      rows.clear();
    }
  }

  private final class PartitionLane implements Lane {
    private final Partitioned[] lanes;
    private final Reservation reservation = scope.reserve("groups");
    private int partition;
    private @Nullable Supplier<@Nullable Batch> results;

    PartitionLane(Partitioned[] lanes) {
      this.lanes = lanes;
    }

    @Override
    public void start(int split) {
      partition = split;
      results = null;
    }

    @Override
    public @Nullable Batch next() {
      if (results == null) {
        Groups merged =
            Objects.requireNonNullElseGet(
                partitions.remove(partition), () -> newGroups(reservation));
        for (Partitioned lane : lanes) {
          merged.merge(
              lane.groups, lane.numbers, lane.starts[partition], lane.starts[partition + 1]);
        }
        scattered.forEach(rows -> rows.feed(partition, merged));
        results = merged.results(0);
      }
      return results.get();
    }
  }
}
