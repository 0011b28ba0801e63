package osprey.functions.math;

import osprey.functions.call.Sql;
import osprey.functions.number.Floats;
import osprey.functions.number.NumberErrors;

/// Rounding, powers and logarithms of `double precision`.
public final class FloatFunctions {
  private static final double TWO_OVER_ROOT_PI = 2 / Math.sqrt(Math.PI);

  /// Where the series for `erf` hands over to the continued fraction for `erfc`.
  private static final double ERROR_FUNCTION_SPLIT = 1;

  private FloatFunctions() {}

  @Sql("round(float8) -> float8")
  static double round(double value) {
    return Math.rint(value);
  }

  @Sql("trunc(float8) -> float8")
  static double truncate(double value) {
    return value < 0 ? Math.ceil(value) : Math.floor(value);
  }

  @Sql("floor(float8) -> float8")
  static double floor(double value) {
    return Math.floor(value);
  }

  @Sql("ceil ceiling(float8) -> float8")
  static double ceiling(double value) {
    return Math.ceil(value);
  }

  @Sql("sign(float8) -> float8")
  static double sign(double value) {
    return value > 0 ? 1 : value < 0 ? -1 : 0;
  }

  @Sql("|/ sqrt(float8) -> float8")
  static double squareRoot(double value) {
    NumberErrors.checkSquareRoot(value);
    return Math.sqrt(value);
  }

  @Sql("||/ cbrt(float8) -> float8")
  static double cubeRoot(double value) {
    return Math.cbrt(value);
  }

  @Sql("exp(float8) -> float8")
  static double exp(double value) {
    return Floats.checkRange(Math.exp(value), value, value);
  }

  @Sql("ln(float8) -> float8")
  static double ln(double value) {
    NumberErrors.checkLogarithm(value);
    return Math.log(value);
  }

  @Sql("log log10(float8) -> float8")
  static double log10(double value) {
    NumberErrors.checkLogarithm(value);
    return Math.log10(value);
  }

  @Sql("^ power pow(float8, float8) -> float8")
  static double power(double base, double exponent) {
    if (base == 1 || (base == -1 && Double.isInfinite(exponent))) {
      return 1;
    }
    NumberErrors.checkPower(
        base, exponent, Double.isNaN(exponent) || Math.floor(exponent) == exponent);
    return Floats.checkRange(Math.pow(base, exponent), base, exponent);
  }

  @Sql("erf(float8) -> float8")
  static double errorFunction(double x) {
    if (Math.abs(x) >= ERROR_FUNCTION_SPLIT) {
      return Math.copySign(1 - complementaryErrorFunction(Math.abs(x)), x);
    }
    double sum = 0;
    for (int n = 24; n > 0; n--) {
      sum = -x * x / n * (1.0 / (2 * n + 1) + sum);
    }
    return TWO_OVER_ROOT_PI * (x + x * sum);
  }

  @Sql("erfc(float8) -> float8")
  static double complementaryErrorFunction(double x) {
    if (x < ERROR_FUNCTION_SPLIT) {
      return 1 - errorFunction(x);
    }
    double fraction = x;
    for (int n = 400; n > 0; n--) {
      fraction = x + n / 2.0 / fraction;
    }
    return Math.exp(-x * x) * TWO_OVER_ROOT_PI / 2 / fraction;
  }
}
