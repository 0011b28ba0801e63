package osprey.functions.operator;

import osprey.functions.call.CallContext;
import osprey.functions.call.Sql;
import osprey.functions.number.NumberErrors;
import osprey.spi.type.Kind;

/// Operators and functions on `smallint`, `integer` and `bigint`. The narrow types compute in a
/// `long`, which cannot overflow, and then check their range.
public final class IntegerMath {
  private static final String ALL = "int2 int4 int8";

  private IntegerMath() {}

  @Sql("$assignment(int4|int8) -> int2")
  static long toInt2(long value) {
    if ((short) value != value) {
      throw NumberErrors.outOfRange(Kind.INT2);
    }
    return value;
  }

  @Sql("$assignment(int8) -> int4")
  static long toInt4(long value) {
    if ((int) value != value) {
      throw NumberErrors.outOfRange(Kind.INT4);
    }
    return value;
  }

  /// Checks a value against the call's result type.
  static long toResult(long value, CallContext context) {
    return switch (context.resultType().kind()) {
      case INT2 -> toInt2(value);
      case INT4 -> toInt4(value);
      default -> value;
    };
  }

  @Sql("+(int2, int2) -> int2")
  static long add2(long left, long right) {
    return toInt2(left + right);
  }

  @Sql({"+(int2|int4, int4) -> int4", "+(int4, int2) -> int4"})
  static long add4(long left, long right) {
    return toInt4(left + right);
  }

  @Sql({"+(int2|int4|int8, int8) -> int8", "+(int8, int2|int4) -> int8"})
  static long add8(long left, long right) {
    long sum = left + right;
    return checked(sum, ((left ^ sum) & (right ^ sum)) < 0);
  }

  @Sql("-(int2, int2) -> int2")
  static long subtract2(long left, long right) {
    return toInt2(left - right);
  }

  @Sql({"-(int2|int4, int4) -> int4", "-(int4, int2) -> int4"})
  static long subtract4(long left, long right) {
    return toInt4(left - right);
  }

  @Sql({"-(int2|int4|int8, int8) -> int8", "-(int8, int2|int4) -> int8"})
  static long subtract8(long left, long right) {
    long difference = left - right;
    return checked(difference, ((left ^ right) & (left ^ difference)) < 0);
  }

  @Sql("*(int2, int2) -> int2")
  static long multiply2(long left, long right) {
    return toInt2(left * right);
  }

  @Sql({"*(int2|int4, int4) -> int4", "*(int4, int2) -> int4"})
  static long multiply4(long left, long right) {
    return toInt4(left * right);
  }

  @Sql({"*(int2|int4|int8, int8) -> int8", "*(int8, int2|int4) -> int8"})
  static long multiply8(long left, long right) {
    long product = left * right;
    return checked(product, Math.multiplyHigh(left, right) != product >> 63);
  }

  @Sql({
    "/(int2, int2) -> int2",
    "/(int2|int4, int4) -> int4",
    "/(int4, int2) -> int4",
    "/(int2|int4|int8, int8) -> int8",
    "/(int8, int2|int4) -> int8"
  })
  static long divide(long left, long right, CallContext context) {
    return right == -1 ? negate(left, context) : left / nonZero(right);
  }

  @Sql(value = "% mod(T, T) -> T", each = ALL)
  static long remainder(long left, long right) {
    return left % nonZero(right);
  }

  @Sql(value = "-(T) -> T", each = ALL)
  static long negate(long value, CallContext context) {
    return toResult(subtract8(0, value), context);
  }

  @Sql(value = "+(T) -> T", each = ALL)
  static long identity(long value) {
    return value;
  }

  @Sql(value = "@ abs(T) -> T", each = ALL)
  static long absolute(long value, CallContext context) {
    return toResult(checked(Math.abs(value), value == Long.MIN_VALUE), context);
  }

  @Sql(value = "&(T, T) -> T", each = ALL)
  static long and(long left, long right) {
    return left & right;
  }

  @Sql(value = "|(T, T) -> T", each = ALL)
  static long or(long left, long right) {
    return left | right;
  }

  @Sql(value = "#(T, T) -> T", each = ALL)
  static long xor(long left, long right) {
    return left ^ right;
  }

  @Sql(value = "~(T) -> T", each = ALL)
  static long not(long value) {
    return ~value;
  }

  @Sql(value = "<<(T, int4) -> T", each = ALL)
  static long shiftLeft(long value, int distance, CallContext context) {
    return switch (context.resultType().kind()) {
      case INT2 -> (short) ((int) value << distance);
      case INT4 -> Integer.valueOf((int) value << distance).longValue();
      default -> value << distance;
    };
  }

  @Sql(value = ">>(T, int4) -> T", each = "int2 int4")
  static int shiftRight4(int value, int distance) {
    return value >> distance;
  }

  @Sql(">>(int8, int4) -> int8")
  static long shiftRight8(long value, int distance) {
    return value >> distance;
  }

  @Sql(value = "gcd(T, T) -> T", each = "int4 int8")
  static long greatestCommonDivisor(long left, long right, CallContext context) {
    return right == 0
        ? absolute(left, context)
        : greatestCommonDivisor(right, left % right, context);
  }

  @Sql(value = "lcm(T, T) -> T", each = "int4 int8")
  static long leastCommonMultiple(long left, long right, CallContext context) {
    return left == 0 || right == 0
        ? 0
        : absolute(multiply8(left / greatestCommonDivisor(left, right, context), right), context);
  }

  private static long nonZero(long divisor) {
    if (divisor == 0) {
      throw NumberErrors.divisionByZero();
    }
    return divisor;
  }

  private static long checked(long result, boolean overflowed) {
    if (overflowed) {
      throw NumberErrors.outOfRange(Kind.INT8);
    }
    return result;
  }
}
