package osprey.connector.file.records;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ByteMasksTest {
  private final Random random = new Random(5);

  @Test
  void listsThePositionsOfMasksOfEveryDensity() {
    for (int round = 0; round < 1000; round++) {
      long mask = 0;
      for (int bit = 0; bit < round % 200; bit++) {
        mask |= 1L << random.nextInt(Long.SIZE);
      }
      int[] list = new int[100];
      int count = ByteMasks.appendPositions(mask, 640, list, 3);

      assertThat(Arrays.copyOfRange(list, 3, count))
          .isEqualTo(BitSet.valueOf(new long[] {mask}).stream().map(bit -> 640 + bit).toArray());
    }
  }

  @Test
  void seesAByteOutsideAsciiOnlyWithinTheRange() {
    for (int round = 0; round < 2000; round++) {
      byte[] data = new byte[400];
      Arrays.fill(data, (byte) 'a');
      int other = random.nextInt(300);
      data[other] = (byte) -random.nextInt(3);
      int from = random.nextInt(100);
      int to = from + random.nextInt(200);

      assertThat(ByteMasks.isAscii(data, from, to)).isEqualTo(other < from || other >= to);
    }
  }
}
