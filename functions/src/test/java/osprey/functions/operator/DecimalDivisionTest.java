package osprey.functions.operator;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import osprey.functions.Functions;
import osprey.functions.call.Kernel;
import osprey.functions.codec.DefaultSession;
import osprey.functions.number.Numerics;
import osprey.spi.type.Type;
import osprey.spi.value.Numeric;
import osprey.spi.vector.DecimalVector;
import osprey.spi.vector.Vector;

class DecimalDivisionTest {
  private static final int ROWS = 200;

  private final Random random = new Random(11);

  @Test
  void givesTheDigitsOfBoxedDivision() {
    Functions functions = Functions.builtIn();
    Kernel kernel =
        functions.kernel(
            functions.exact("/", Type.NUMERIC, Type.NUMERIC).orElseThrow(), new DefaultSession());
    for (int batch = 0; batch < 300; batch++) {
      DecimalVector dividends = numbers(0);
      DecimalVector divisors = numbers(1);
      Vector quotients = kernel.apply(new Vector[] {dividends, divisors}, ROWS);
      for (int row = 0; row < ROWS; row++) {
        Numeric expected = Numerics.divide(at(dividends, row), at(divisors, row));
        assertThat(quotients.get(row)).hasToString(expected.toString());
      }
    }
  }

  private DecimalVector numbers(long least) {
    long[] values = new long[ROWS];
    Arrays.setAll(
        values,
        _ ->
            Math.max(least, random.nextLong() >>> random.nextInt(1, Long.SIZE))
                * (random.nextBoolean() ? 1 : -1));
    return new DecimalVector(values, random.nextInt(random.nextBoolean() ? 5 : 19), null);
  }

  private static Numeric at(DecimalVector vector, int row) {
    return Numeric.of(vector.unscaled()[row], vector.scale());
  }
}
