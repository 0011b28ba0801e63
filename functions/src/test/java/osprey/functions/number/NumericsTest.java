package osprey.functions.number;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Random;
import org.junit.jupiter.api.Test;

class NumericsTest {
  private final Random random = new Random(1);

  @Test
  void doublesKeepFifteenDigits() {
    for (int round = 0; round < 50_000; round++) {
      double value =
          (random.nextLong() >> random.nextInt(Long.SIZE))
              * Math.pow(10, random.nextInt(-22, 3))
              / (round % 3 + 1);
      BigDecimal expected = new BigDecimal(value, new MathContext(15, RoundingMode.HALF_EVEN));

      assertThat(Numerics.ofDouble(value, 15))
          .hasToString(expected.stripTrailingZeros().toPlainString());
    }
  }

  @Test
  void expUndoesLn() {
    for (int round = 0; round < 200; round++) {
      BigDecimal value = BigDecimal.valueOf(random.nextLong(1, 1_000_000_000), 6);
      BigDecimal back = Transcendentals.exp(Transcendentals.ln(value.setScale(40)));

      assertThat(back.setScale(30, RoundingMode.HALF_UP)).isEqualByComparingTo(value);
    }
  }
}
