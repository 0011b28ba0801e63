package osprey.spi.vector;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RowFlagsTest {
  @Test
  void findsTheFlaggedRowsAtEveryLengthAndDensity() {
    Random random = new Random(4);
    for (int count = 0; count < 200; count++) {
      int percent = 25 * (count % 5);
      int[] flags = random.ints(count, 0, 100).map(draw -> draw < percent ? 1 : 0).toArray();
      int[] expected = IntStream.range(0, count).filter(row -> flags[row] == 1).toArray();
      int found = RowFlags.toRows(flags, count);
      assertThat(Arrays.copyOf(flags, found)).isEqualTo(expected);
    }
  }
}
