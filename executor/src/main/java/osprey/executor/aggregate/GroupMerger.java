package osprey.executor.aggregate;

import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import osprey.executor.key.WordRange;
import osprey.executor.pipeline.Lane;
import osprey.executor.pipeline.Pipeline;
import osprey.executor.pipeline.RowNumbers;
import osprey.executor.pipeline.Scope;
import osprey.spi.memory.Reservation;
import osprey.spi.vector.Batch;
import osprey.spi.vector.LongVector;

/// Combines the groups that the lanes have found. Many groups are cut into partitions by key, which
/// are small enough for the cache and become the splits of the result.
final class GroupMerger {
  /// Up to this many groups are simply added to those of the first lane.
  private static final int SERIAL_GROUPS = 32_768;

  private static final int GROUPS_PER_PARTITION = 16_384;
  private static final int MAX_PARTITION_BITS = 11;

  /// A lane's group numbers in the order of their partitions, and where each partition starts.
  private record Partitioned(Groups groups, int[] numbers, int[] starts) {}

  private GroupMerger() {}

  static Pipeline merge(List<Groups> lanes, Function<Reservation, Groups> newGroups, Scope scope) {
    long total = lanes.stream().mapToLong(Groups::size).sum();
    Groups first = lanes.getFirst();
    if (total - first.size() <= SERIAL_GROUPS
        && (lanes.size() == 1 || total <= 2 * SERIAL_GROUPS)) {
      for (Groups other : lanes.subList(1, lanes.size())) {
        first.merge(other, RowNumbers.range(0, other.size()), 0, other.size());
      }
      return Pipeline.single(first.results());
    }
    int bits =
        Math.clamp(
            Long.SIZE - Long.numberOfLeadingZeros(total / GROUPS_PER_PARTITION),
            1,
            MAX_PARTITION_BITS);
    scope.reserve("merging groups").resize(total * Integer.BYTES);
    WordRange range = clusteredRange(lanes);
    Partitioned[] partitioned = new Partitioned[lanes.size()];
    scope.forEach(
        lanes.size(), lane -> partitioned[lane] = partition(lanes.get(lane), bits, range));
    return new Pipeline(
        1 << bits,
        () -> new MergeLane(List.of(partitioned), newGroups, scope.reserve("merging groups")));
  }

  /// The keys' range if they are clustered integers, which stay so in partitions by range.
  private static @Nullable WordRange clusteredRange(List<Groups> lanes) {
    if (!lanes.stream().allMatch(lane -> lane.keys().isClustered())) {
      return null;
    }
    return lanes.stream().map(lane -> lane.keys().range()).reduce(WordRange::union).orElseThrow();
  }

  private static Partitioned partition(Groups groups, int bits, @Nullable WordRange range) {
    int size = groups.size();
    int[] partitions = new int[size];
    if (range != null) {
      long[] keys = ((LongVector) groups.keys().keys().getFirst()).values();
      int shift =
          Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(range.max() - range.min()) - bits);
      for (int group = 0; group < size; group++) {
        partitions[group] = (int) ((keys[group] - range.min()) >>> shift);
      }
    } else {
      groups.keys().partitionByHash(bits, partitions);
    }
    int[] numbers = new int[size];
    return new Partitioned(groups, numbers, RowNumbers.groupBy(partitions, 1 << bits, numbers));
  }

  private static final class MergeLane implements Lane {
    private final List<Partitioned> lanes;
    private final Function<Reservation, Groups> newGroups;
    private final Reservation reservation;
    private int partition;
    private @Nullable Supplier<@Nullable Batch> results;

    MergeLane(
        List<Partitioned> lanes, Function<Reservation, Groups> newGroups, Reservation reservation) {
      this.lanes = lanes;
      this.newGroups = newGroups;
      this.reservation = reservation;
    }

    @Override
    public void start(int split) {
      partition = split;
      results = null;
    }

    @Override
    public @Nullable Batch next() {
      if (results == null) {
        Groups merged = newGroups.apply(reservation);
        for (Partitioned lane : lanes) {
          merged.merge(
              lane.groups, lane.numbers, lane.starts[partition], lane.starts[partition + 1]);
        }
        results = merged.results();
      }
      return results.get();
    }
  }
}
