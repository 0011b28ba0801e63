package osprey.connector.file.columnar.bytes;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import osprey.connector.file.columnar.bytes.PlannedReads.Range;

class PlannedReadsTest {
  @Test
  void joinsNeighboursButNotDistantOrLargeRanges() {
    List<Range> wanted =
        List.of(
            new Range(300, 400),
            new Range(0, 100),
            new Range(2 << 20, 3 << 20),
            new Range(3 << 20, 30 << 20));
    assertThat(PlannedReads.coalesce(wanted))
        .containsExactly(new Range(0, 400), new Range(2 << 20, 3 << 20));
  }
}
