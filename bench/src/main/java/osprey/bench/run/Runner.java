package osprey.bench.run;

import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import osprey.bench.engine.Contender;
import osprey.bench.engine.Resources;
import osprey.bench.task.Task;
import osprey.bench.task.Trial;

/// Times workloads, on one engine at a time.
///
/// @param warmups passes over a workload before the timed ones
public record Runner(Resources resources, int warmups, int runs) {
  public List<Measurement> run(Contender contender, Map<Workload, List<Task>> plan)
      throws IOException, SQLException, InterruptedException {
    List<Measurement> measurements = new ArrayList<>();
    try (Trial trial = new Trial(contender, resources)) {
      for (Map.Entry<Workload, List<Task>> entry : plan.entrySet()) {
        Workload workload = entry.getKey();
        List<Task> tasks =
            entry.getValue().stream()
                .filter(task -> workload.admits(contender) && task.suits(contender))
                .toList();
        if (!tasks.isEmpty()) {
          System.err.println("timing " + workload + " on " + contender);
          for (Series series : measure(trial, tasks)) {
            measurements.addAll(series.measurements(contender, workload));
          }
        }
      }
    }
    return measurements;
  }

  /// Each pass runs every task once, so the JIT compiler has seen them all before any is timed.
  private List<Series> measure(Trial trial, List<Task> tasks) throws InterruptedException {
    List<Series> all = tasks.stream().map(Series::new).toList();
    for (int pass = -warmups; pass < runs; pass++) {
      for (Series series : all) {
        series.run(trial, pass >= 0);
      }
    }
    return all;
  }

  /// The runs of one task, up to its first failure.
  private static final class Series {
    private final Task task;
    private final Map<String, List<Double>> millis = new TreeMap<>();
    private Optional<String> failure = Optional.empty();

    Series(Task task) {
      this.task = task;
    }

    void run(Trial trial, boolean timed) throws InterruptedException {
      if (failure.isPresent()) {
        return;
      }
      try {
        Map<String, Double> times = task.run(trial);
        if (timed) {
          times.forEach(
              (name, time) -> millis.computeIfAbsent(name, _ -> new ArrayList<>()).add(time));
        }
      } catch (IOException | SQLException e) {
        failure = Optional.of(String.valueOf(e.getMessage()));
      }
    }

    List<Measurement> measurements(Contender contender, Workload workload) {
      Map<String, List<Double>> lines =
          failure.isPresent() ? Map.of(task.name(), List.of()) : millis;
      return lines.entrySet().stream()
          .map(
              line -> new Measurement(contender, workload, line.getKey(), line.getValue(), failure))
          .toList();
    }
  }
}
