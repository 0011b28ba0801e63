package osprey.bench.run;

import java.util.List;
import java.util.Optional;
import osprey.bench.engine.Contender;

/// One line of a workload's table, for one engine.
///
/// @param millis the time of each timed run
/// @param failure an error or a wrong answer, which voids the times
public record Measurement(
    Contender contender,
    Workload workload,
    String name,
    List<Double> millis,
    Optional<String> failure) {
  /// NaN after a failure, so that no mean or ratio hides it.
  public double median() {
    if (failure.isPresent()) {
      return Double.NaN;
    }
    List<Double> sorted = millis.stream().sorted().toList();
    return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
  }
}
