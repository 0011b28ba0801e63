package osprey.functions.math;

import static osprey.functions.call.Volatility.VOLATILE;

import java.math.BigDecimal;
import java.math.BigInteger;
import osprey.functions.call.CallContext;
import osprey.functions.call.Sql;
import osprey.functions.number.Numerics;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.value.Bytes;
import osprey.spi.value.Numeric;

/// Random numbers and UUIDs.
public final class RandomFunctions {
  private RandomFunctions() {}

  @Sql(value = "random() -> float8", volatility = VOLATILE)
  static double random(CallContext context) {
    return SessionRandom.of(context).generator().nextDouble();
  }

  @Sql(value = "setseed(float8) -> void", volatility = VOLATILE)
  static Bytes setSeed(double seed, CallContext context) {
    if (Double.isNaN(seed) || Math.abs(seed) > 1) {
      throw new OspreyException(
          SqlState.INVALID_PARAMETER_VALUE,
          "setseed parameter %s is out of allowed range [-1,1]".formatted(seed));
    }
    SessionRandom.of(context).seed(Double.doubleToLongBits(seed));
    return Bytes.EMPTY;
  }

  @Sql(value = "random(min T, max T) -> T", each = "int4 int8", volatility = VOLATILE)
  static long randomInteger(long min, long max, CallContext context) {
    checkBounds(min <= max);
    if (max < Long.MAX_VALUE) {
      return SessionRandom.of(context).generator().nextLong(min, max + 1);
    }
    return min == Long.MIN_VALUE
        ? SessionRandom.of(context).generator().nextLong()
        : SessionRandom.of(context).generator().nextLong(min - 1, max) + 1;
  }

  @Sql(value = "random(min numeric, max numeric) -> numeric", volatility = VOLATILE)
  static Numeric randomNumeric(Numeric min, Numeric max, CallContext context) {
    checkBounds(
        min instanceof Numeric.Finite && max instanceof Numeric.Finite && min.compareTo(max) <= 0);
    BigDecimal range = ((Numeric.Finite) Numerics.add(max, Numerics.negate(min))).value();
    BigInteger offset;
    do {
      offset =
          new BigInteger(range.unscaledValue().bitLength(), SessionRandom.of(context).generator());
    } while (offset.compareTo(range.unscaledValue()) > 0);
    return Numerics.add(min, Numeric.of(new BigDecimal(offset, range.scale())));
  }

  @Sql(
      value = "random_normal(mean float8 = '0', stddev float8 = '1') -> float8",
      volatility = VOLATILE)
  static double randomNormal(double mean, double deviation, CallContext context) {
    return mean + deviation * SessionRandom.of(context).generator().nextGaussian();
  }

  private static void checkBounds(boolean valid) {
    if (!valid) {
      throw new OspreyException(
          SqlState.INVALID_PARAMETER_VALUE,
          "bounds must be finite, the lower one no greater than the upper one");
    }
  }
}
