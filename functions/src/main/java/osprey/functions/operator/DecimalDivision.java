package osprey.functions.operator;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import osprey.functions.call.CallContext;
import osprey.functions.call.Kernel;
import osprey.functions.loop.LongOperand;
import osprey.functions.loop.NullMask;
import osprey.functions.number.Decimals;
import osprey.functions.number.Numerics;
import osprey.spi.value.Numeric;
import osprey.spi.vector.NumericBuilder;
import osprey.spi.vector.Vector;

/// Divides `numeric`s that fit `long`s by long division. A quotient has 16 to 20 digits and a scale
/// of its own, so most batches of results are still boxed.
final class DecimalDivision implements Kernel {
  /// The most digits that always fit 127 bits.
  private static final int WIDE_DIGITS = 38;

  /// Leaves each step of the division room for several digits.
  private static final long MAX_DIVISOR = Decimals.powerOfTen(15);

  private final Kernel general;
  private final LongOperand left = new LongOperand();
  private final LongOperand right = new LongOperand();
  private final NullMask nullMask = new NullMask();
  private final NumericBuilder out = new NumericBuilder();
  private final ByteBuffer wide = ByteBuffer.allocate(2 * Long.BYTES);

  @SuppressWarnings("UnusedVariable") // Every shortcut is given its call.
  DecimalDivision(CallContext context, Kernel general) {
    this.general = general;
  }

  @Override
  public Vector apply(Vector[] arguments, int rowCount) {
    if (!left.bind(arguments[0], rowCount)
        || !right.bind(arguments[1], rowCount)
        || (left.isConstant() && right.isConstant())
        || Math.max(left.scale(), right.scale()) > Decimals.MAX_DIGITS) {
      return general.apply(arguments, rowCount);
    }
    boolean[] nulls = nullMask.union(left.nulls(), right.nulls(), rowCount);
    out.truncate(0);
    for (int row = 0; row < rowCount; row++) {
      if (nulls != null && nulls[row]) {
        out.appendNull();
      } else {
        append(
            left.values()[left.isConstant() ? 0 : row],
            right.values()[right.isConstant() ? 0 : row]);
      }
    }
    return out.build();
  }

  private void append(long dividend, long divisor) {
    long magnitude = Math.abs(dividend);
    long by = Math.abs(divisor);
    if (magnitude >= 0 && by > 0 && by < MAX_DIVISOR) {
      int scale = Numerics.quotientScale(magnitude, left.scale(), by, right.scale());
      int zeros = scale - left.scale() + right.scale();
      if (Decimals.digitCount(magnitude) + zeros <= WIDE_DIGITS) {
        appendQuotient(magnitude, zeros, by, Long.signum(dividend) * Long.signum(divisor), scale);
        return;
      }
    }
    out.append(
        Numerics.divide(Numeric.of(dividend, left.scale()), Numeric.of(divisor, right.scale())));
  }

  /// Divides the dividend with some zeros after it, in 128 bits.
  private void appendQuotient(long dividend, int zeros, long divisor, int sign, int scale) {
    int digitsPerStep = Decimals.MAX_DIGITS - Decimals.digitCount(divisor);
    long high = 0;
    long low = dividend / divisor;
    long remainder = dividend - low * divisor;
    for (int rest = zeros; rest > 0; rest -= digitsPerStep) {
      long power = Decimals.powerOfTen(Math.min(rest, digitsPerStep));
      long digits = remainder * power / divisor;
      remainder = remainder * power - digits * divisor;
      high = high * power + Math.unsignedMultiplyHigh(low, power);
      low = low * power + digits;
      high += Long.compareUnsigned(low, digits) < 0 ? 1 : 0;
    }
    if (2 * remainder >= divisor && ++low == 0) {
      high++;
    }
    if (high == 0 && low >= 0) {
      out.appendDecimal(sign * low, scale);
    } else {
      byte[] bytes = wide.putLong(0, high).putLong(Long.BYTES, low).array();
      out.append(Numeric.of(new BigDecimal(new BigInteger(sign, bytes), scale)));
    }
  }
}
