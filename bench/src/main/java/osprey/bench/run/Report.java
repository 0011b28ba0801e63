package osprey.bench.run;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import osprey.bench.engine.Contender;

/// Lays out the measurements: a table of medians for each workload, with speed ratios.
public final class Report {
  private record Ratio(Contender subject, Contender peer) {}

  private Report() {}

  public static String of(List<Measurement> measurements) {
    StringBuilder out =
        new StringBuilder(
            "Median times in ms. \"A vs B\" is B's time over A's: above 1, A is faster.\n");
    measurements.stream()
        .collect(Collectors.groupingBy(Measurement::workload, TreeMap::new, Collectors.toList()))
        .forEach((workload, ofWorkload) -> out.append('\n').append(table(workload, ofWorkload)));
    for (Measurement measurement : measurements) {
      measurement
          .failure()
          .ifPresent(
              failure ->
                  out.append(
                      "\nFAILED %s %s on %s: %s\n"
                          .formatted(
                              measurement.workload(),
                              measurement.name(),
                              measurement.contender(),
                              failure)));
    }
    return out.toString();
  }

  private static String table(Workload workload, List<Measurement> measurements) {
    List<Contender> contenders =
        measurements.stream().map(Measurement::contender).distinct().toList();
    List<Ratio> ratios =
        contenders.stream()
            .filter(subject -> !subject.isPeer())
            .flatMap(
                subject ->
                    contenders.stream()
                        .filter(Contender::isPeer)
                        .map(peer -> new Ratio(subject, peer)))
            .toList();
    Map<String, List<Measurement>> rows =
        measurements.stream()
            .collect(
                Collectors.groupingBy(Measurement::name, LinkedHashMap::new, Collectors.toList()));
    if (rows.size() > 1) {
      rows.put("geometric mean", measurements);
    }
    List<String> headings =
        Stream.concat(
                contenders.stream().map(Contender::toString),
                ratios.stream().map(ratio -> ratio.subject() + " vs " + ratio.peer()))
            .toList();
    StringBuilder out = new StringBuilder(line(workload.toString(), headings, headings));
    rows.forEach(
        (name, row) -> {
          Stream<Double> times =
              contenders.stream().map(contender -> geometricMean(row, contender));
          Stream<Double> speeds =
              ratios.stream()
                  .map(
                      ratio ->
                          geometricMean(row, ratio.peer()) / geometricMean(row, ratio.subject()));
          out.append(
              line(name, Stream.concat(times, speeds).map(Report::figure).toList(), headings));
        });
    return out.toString();
  }

  private static double geometricMean(List<Measurement> measurements, Contender contender) {
    return Math.exp(
        measurements.stream()
            .filter(measurement -> measurement.contender() == contender)
            .mapToDouble(measurement -> Math.log(measurement.median()))
            .average()
            .orElseThrow());
  }

  private static String figure(double value) {
    return Double.isNaN(value) ? "failed" : String.format(Locale.ROOT, "%.2f", value);
  }

  private static String line(String name, List<String> cells, List<String> headings) {
    StringBuilder line = new StringBuilder("%-16s".formatted(name));
    for (int column = 0; column < cells.size(); column++) {
      int width = Math.max(headings.get(column).length(), 9) + 2;
      line.repeat(' ', Math.max(1, width - cells.get(column).length())).append(cells.get(column));
    }
    return line.append('\n').toString();
  }
}
