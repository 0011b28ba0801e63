package osprey.executor.aggregate;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import osprey.executor.pipeline.Pipeline;

/// Joins sets of groups whose keys ascend and overlap only at their ends, which is how sorted input
/// leaves them. Only those ends need merging.
final class SortedRuns {
  private SortedRuns() {}

  /// Null if the groups are not so.
  static @Nullable Pipeline join(List<Groups> sets) {
    if (!sets.stream().allMatch(groups -> groups.keys().isAscending())) {
      return null;
    }
    List<Groups> runs =
        sets.stream()
            .filter(groups -> groups.size() > 0)
            .sorted(Comparator.comparingLong(groups -> groups.keys().range().min()))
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
}
