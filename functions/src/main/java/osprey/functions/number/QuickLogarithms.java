package osprey.functions.number;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Logarithms of short `numeric`s in pairs of doubles, which carry about 23 exact decimals. That
/// settles the rounding of all but about one result in 5,000; for that one they give null.
final class QuickLogarithms {
  private static final int MAX_DIGITS = 15;
  private static final int MAX_SCALE = 17;
  private static final double MAX_UNSCALED = 0x1p62;
  private static final double DOUBT = 1e-4;
  private static final int STEPS = 128;

  /// The logarithms of 1 to 2, in `STEPS` equal steps.
  private static final Pair[] TABLE =
      IntStream.rangeClosed(0, STEPS)
          .mapToObj(step -> exactLn(1 + (double) step / STEPS))
          .toArray(Pair[]::new);

  private static final Pair LN_TEN = exactLn(10);

  private QuickLogarithms() {}

  static @Nullable BigDecimal ln(BigDecimal value, int scale) {
    return isShort(value) ? round(ln(value), scale) : null;
  }

  /// A base near 1 would magnify the error.
  static @Nullable BigDecimal log(BigDecimal base, BigDecimal value, int scale) {
    return isShort(value) && isShort(base) && base.compareTo(BigDecimal.TWO) >= 0
        ? round(ln(value).dividedBy(ln(base)), scale)
        : null;
  }

  private static boolean isShort(BigDecimal value) {
    return value.precision() <= MAX_DIGITS && value.scale() <= MAX_SCALE;
  }

  /// The digits are 2^e * m, and ln m = ln c + 2 artanh((m - c) / (m + c)) for the nearest step c.
  private static Pair ln(BigDecimal value) {
    double digits = (double) value.scaleByPowerOfTen(value.scale()).longValue();
    int exponent = Math.getExponent(digits);
    double mantissa = Math.scalb(digits, -exponent);
    int step = (int) Math.rint((mantissa - 1) * STEPS);
    double nearest = 1 + (double) step / STEPS;
    Pair ratio = new Pair(mantissa - nearest, 0).dividedBy(new Pair(mantissa + nearest, 0));
    double square = ratio.high * ratio.high;
    double tail =
        ratio.high * square * (1.0 / 3 + square * (1.0 / 5 + square * (1.0 / 7 + square / 9)));
    return ratio
        .plus(new Pair(tail, 0))
        .times(2)
        .plus(TABLE[step])
        .plus(TABLE[STEPS].times(exponent))
        .plus(LN_TEN.times(-value.scale()));
  }

  private static @Nullable BigDecimal round(Pair value, int scale) {
    if (scale > MAX_SCALE) {
      return null;
    }
    Pair unscaled = value.times((double) Decimals.powerOfTen(scale));
    double whole = Math.rint(unscaled.high);
    double rest = (unscaled.high - whole) + unscaled.low;
    return Math.abs(whole) < MAX_UNSCALED && Math.abs(rest - Math.rint(rest)) < 0.5 - DOUBT
        ? BigDecimal.valueOf((long) whole + (long) Math.rint(rest), scale)
        : null;
  }

  private static Pair exactLn(double value) {
    BigDecimal exact = Transcendentals.ln(new BigDecimal(value), MathContext.DECIMAL128);
    double high = exact.doubleValue();
    return new Pair(high, exact.subtract(new BigDecimal(high)).doubleValue());
  }

  /// The sum of a double and a much smaller one.
  private record Pair(double high, double low) {
    Pair plus(Pair other) {
      double sum = high + other.high;
      double added = sum - high;
      return new Pair(sum, (high - (sum - added)) + (other.high - added) + low + other.low);
    }

    Pair times(double factor) {
      double product = high * factor;
      return new Pair(product, Math.fma(high, factor, -product) + low * factor);
    }

    Pair dividedBy(Pair divisor) {
      double quotient = high / divisor.high;
      double remainder = Math.fma(-quotient, divisor.high, high) + low - quotient * divisor.low;
      return new Pair(quotient, remainder / divisor.high);
    }
  }
}
