package osprey.bench.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import osprey.bench.engine.Contender;

class ReportTest {
  private static Measurement timed(Contender contender, String name, Double... millis) {
    return new Measurement(contender, Workload.CSV, name, List.of(millis), Optional.empty());
  }

  @Test
  void comparesGeometricMeansOfMedians() {
    String report =
        Report.of(
            List.of(
                timed(Contender.OSPREY, "q01", 1.0, 2.0, 90.0),
                timed(Contender.OSPREY, "q06", 8.0),
                timed(Contender.DUCKDB, "q01", 6.0),
                timed(Contender.DUCKDB, "q06", 24.0)));
    assertThat(report).containsPattern("geometric mean +4.00 +12.00 +3.00");
  }

  @Test
  void aFailureVoidsTheMean() {
    Measurement wrong =
        new Measurement(
            Contender.OSPREY, Workload.CSV, "q06", List.of(1.0), Optional.of("wrong answer"));
    assertThat(Report.of(List.of(timed(Contender.OSPREY, "q01", 2.0), wrong)))
        .containsPattern("geometric mean +failed")
        .contains("FAILED csv q06 on osprey: wrong answer");
  }
}
