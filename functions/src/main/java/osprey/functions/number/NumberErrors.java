package osprey.functions.number;

import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.type.Kind;

/// The errors that arithmetic on any type shares.
public final class NumberErrors {
  private NumberErrors() {}

  public static OspreyException divisionByZero() {
    return new OspreyException(SqlState.DIVISION_BY_ZERO, "division by zero");
  }

  public static OspreyException outOfRange(Kind kind) {
    return outOfRange(kind.displayName() + " out of range");
  }

  public static OspreyException outOfRange(String message) {
    return new OspreyException(SqlState.NUMERIC_VALUE_OUT_OF_RANGE, message);
  }

  public static OspreyException numericOverflow() {
    return outOfRange("value overflows numeric format");
  }

  /// The checks that `ln` and `log` make of their argument.
  public static void checkLogarithm(double sign) {
    if (sign <= 0) {
      throw new OspreyException(
          SqlState.INVALID_ARGUMENT_FOR_LOGARITHM,
          "cannot take logarithm of " + (sign == 0 ? "zero" : "a negative number"));
    }
  }

  public static void checkSquareRoot(double sign) {
    if (sign < 0) {
      throw new OspreyException(
          SqlState.INVALID_ARGUMENT_FOR_POWER_FUNCTION,
          "cannot take square root of a negative number");
    }
  }

  public static void checkPower(double baseSign, double exponentSign, boolean wholeExponent) {
    if (baseSign == 0 && exponentSign < 0) {
      throw new OspreyException(
          SqlState.INVALID_ARGUMENT_FOR_POWER_FUNCTION,
          "zero raised to a negative power is undefined");
    }
    if (baseSign < 0 && !wholeExponent) {
      throw new OspreyException(
          SqlState.INVALID_ARGUMENT_FOR_POWER_FUNCTION,
          "a negative number raised to a non-integer power yields a complex result");
    }
  }
}
