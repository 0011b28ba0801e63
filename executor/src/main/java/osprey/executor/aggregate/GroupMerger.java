package osprey.executor.aggregate;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import osprey.executor.key.KeyTable;
import osprey.executor.pipeline.Lane;
import osprey.executor.pipeline.Pipeline;
import osprey.executor.pipeline.RowNumbers;
import osprey.executor.pipeline.Scope;
import osprey.spi.memory.Reservation;
import osprey.spi.vector.Batch;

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
    Pipeline stitched = lanes.size() > 1 && total > SERIAL_GROUPS ? stitch(lanes) : null;
    if (stitched != null) {
      return stitched;
    }
    Groups first = lanes.getFirst();
    if (total - first.size() <= SERIAL_GROUPS
        && (lanes.size() == 1 || total <= 2 * SERIAL_GROUPS)) {
      for (Groups other : lanes.subList(1, lanes.size())) {
        first.merge(other, RowNumbers.range(0, other.size()), 0, other.size());
      }
      return Pipeline.single(first.results(0));
    }
    int bits =
        Math.clamp(
            Long.SIZE - Long.numberOfLeadingZeros(total / GROUPS_PER_PARTITION),
            1,
            MAX_PARTITION_BITS);
    scope.reserve("merging groups").resize(total * Integer.BYTES);
    Function<KeyTable, int[]> partitioner =
        KeyTable.partitioner(lanes.stream().map(Groups::keys).toList(), bits);
    Partitioned[] partitioned = new Partitioned[lanes.size()];
    scope.forEach(
        lanes.size(), lane -> partitioned[lane] = partition(lanes.get(lane), bits, partitioner));
    return new Pipeline(
        1 << bits,
        () -> new MergeLane(List.of(partitioned), newGroups, scope.reserve("merging groups")));
  }

  /// Groups whose keys ascend and overlap only at their ends need just those ends merged. Null if
  /// they are not so.
  private static @Nullable Pipeline stitch(List<Groups> lanes) {
    if (!lanes.stream().allMatch(lane -> lane.keys().isAscending())) {
      return null;
    }
    List<Groups> runs =
        lanes.stream()
            .filter(lane -> lane.size() > 0)
            .sorted(Comparator.comparingLong(lane -> lane.keys().range().min()))
            .toList();
    for (int run = 1; run < runs.size(); run++) {
      if (runs.get(run - 1).keys().range().max() > runs.get(run).keys().range().min()) {
        return null;
      }
    }
    List<Pipeline> parts = new ArrayList<>();
    Groups last = null;
    for (Groups run : runs) {
      int shared = 0;
      if (last != null && last.keys().range().max() == run.keys().range().min()) {
        last.merge(run, new int[1], 0, 1);
        shared = 1;
      }
      last = shared < run.size() ? run : last;
      parts.add(Pipeline.single(run.results(shared)));
    }
    return Pipeline.concat(parts);
  }

  private static Partitioned partition(
      Groups groups, int bits, Function<KeyTable, int[]> partitioner) {
    int[] numbers = new int[groups.size()];
    int[] starts = RowNumbers.groupBy(partitioner.apply(groups.keys()), 1 << bits, numbers);
    return new Partitioned(groups, numbers, starts);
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
        results = merged.results(0);
      }
      return results.get();
    }
  }
}
