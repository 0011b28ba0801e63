package osprey.functions.number;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Random;
import org.junit.jupiter.api.Test;

class QuickLogarithmsTest {
  private static final int SAMPLES = 3000;

  @Test
  void agreeWithTheExactSeries() {
    var random = new Random(7);
    BigDecimal lnTen = Transcendentals.ln(BigDecimal.TEN, MathContext.DECIMAL128);
    int settled = 0;
    for (int i = 0; i < SAMPLES; i++) {
      long digits = random.nextLong(1, Decimals.powerOfTen(random.nextInt(1, 16)));
      BigDecimal value = BigDecimal.valueOf(digits, random.nextInt(18));
      int scale = random.nextInt(14, 18);
      BigDecimal exact = Transcendentals.ln(value, MathContext.DECIMAL128);
      BigDecimal ln = QuickLogarithms.ln(value, scale);
      BigDecimal log = QuickLogarithms.log(BigDecimal.TEN, value, scale);
      if (ln != null && log != null) {
        settled++;
        assertThat(ln).as("ln %s", value).isEqualTo(exact.setScale(scale, RoundingMode.HALF_UP));
        assertThat(log)
            .as("log %s", value)
            .isEqualTo(exact.divide(lnTen, scale, RoundingMode.HALF_UP));
      }
    }
    assertThat(settled).isGreaterThan(SAMPLES * 99 / 100);
  }
}
