package osprey.functions.math;

import osprey.functions.call.Sql;
import osprey.functions.number.Floats;
import osprey.functions.number.NumberErrors;

/// Circular and hyperbolic functions. Those in degrees are exact at the familiar angles.
public final class Trigonometry {
  private static final double RADIANS_PER_DEGREE = Math.PI / 180;

  private Trigonometry() {}

  @Sql("pi() -> float8")
  static double pi() {
    return Math.PI;
  }

  @Sql("degrees(float8) -> float8")
  static double degrees(double radians) {
    return Floats.checkRange(radians / RADIANS_PER_DEGREE, radians, radians);
  }

  @Sql("radians(float8) -> float8")
  static double radians(double degrees) {
    return Floats.checkRange(degrees * RADIANS_PER_DEGREE, degrees, degrees);
  }

  @Sql("sin(float8) -> float8")
  static double sin(double angle) {
    return Math.sin(finite(angle));
  }

  @Sql("cos(float8) -> float8")
  static double cos(double angle) {
    return Math.cos(finite(angle));
  }

  @Sql("tan(float8) -> float8")
  static double tan(double angle) {
    return Math.tan(finite(angle));
  }

  @Sql("cot(float8) -> float8")
  static double cot(double angle) {
    return 1 / tan(angle);
  }

  @Sql("asin(float8) -> float8")
  static double asin(double value) {
    return Math.asin(withinOne(value));
  }

  @Sql("acos(float8) -> float8")
  static double acos(double value) {
    return Math.acos(withinOne(value));
  }

  @Sql("atan(float8) -> float8")
  static double atan(double value) {
    return Math.atan(value);
  }

  @Sql("atan2(float8, float8) -> float8")
  static double atan2(double y, double x) {
    return Math.atan2(y, x);
  }

  @Sql("sind(float8) -> float8")
  static double sinOfDegrees(double angle) {
    double turn = Math.abs(finite(angle) % 360);
    double half = turn > 180 ? 360 - turn : turn;
    double value = quadrantSin(half > 90 ? 180 - half : half);
    return (Math.copySign(1, angle) < 0) != (turn > 180) ? -value : value;
  }

  @Sql("cosd(float8) -> float8")
  static double cosOfDegrees(double angle) {
    double turn = Math.abs(finite(angle) % 360);
    double half = turn > 180 ? 360 - turn : turn;
    return half > 90 ? -quadrantCos(180 - half) : quadrantCos(half);
  }

  @Sql("tand(float8) -> float8")
  static double tanOfDegrees(double angle) {
    return sinOfDegrees(angle) / cosOfDegrees(angle) / (quadrantSin(45) / quadrantCos(45)) + 0.0;
  }

  @Sql("cotd(float8) -> float8")
  static double cotOfDegrees(double angle) {
    return cosOfDegrees(angle) / sinOfDegrees(angle) / (quadrantCos(45) / quadrantSin(45)) + 0.0;
  }

  @Sql("asind(float8) -> float8")
  static double asinInDegrees(double value) {
    double size = Math.abs(value);
    return Math.copySign(
        size <= 0.5 ? asin(size) / asin(0.5) * 30 : 90 - acos(size) / acos(0.5) * 60, value);
  }

  @Sql("acosd(float8) -> float8")
  static double acosInDegrees(double value) {
    return value > 0.5 ? acos(value) / acos(0.5) * 60 : 90 - asinInDegrees(value);
  }

  @Sql("atand(float8) -> float8")
  static double atanInDegrees(double value) {
    return atan(value) / atan(1) * 45;
  }

  @Sql("atan2d(float8, float8) -> float8")
  static double atan2InDegrees(double y, double x) {
    return atan2(y, x) / atan(1) * 45;
  }

  @Sql("sinh(float8) -> float8")
  static double sinh(double value) {
    return Math.sinh(value);
  }

  @Sql("cosh(float8) -> float8")
  static double cosh(double value) {
    double growth = Math.exp(Math.abs(value));
    return Math.abs(value) > 0.35 && Double.isFinite(growth)
        ? growth / 2 + 0.5 / growth
        : Math.cosh(value);
  }

  @Sql("tanh(float8) -> float8")
  static double tanh(double value) {
    return Math.tanh(value);
  }

  @Sql("asinh(float8) -> float8")
  static double asinh(double value) {
    double x = Math.abs(value);
    return Math.copySign(
        x > 2 ? logOfLarge(x, 1) : Math.log1p(x + x * x / (1 + Math.sqrt(1 + x * x))), value);
  }

  @Sql("acosh(float8) -> float8")
  static double acosh(double value) {
    require(Double.isNaN(value) || value >= 1);
    double above = value - 1;
    return value > 2
        ? logOfLarge(value, -1)
        : Math.log1p(above + Math.sqrt(2 * above + above * above));
  }

  @Sql("atanh(float8) -> float8")
  static double atanh(double value) {
    double x = Math.abs(withinOne(value));
    return Math.copySign(
        Math.log1p(x < 0.5 ? 2 * x + 2 * x * x / (1 - x) : 2 * x / (1 - x)) / 2, value);
  }

  /// ln(x + sqrt(x * x + addend)), without overflow.
  private static double logOfLarge(double x, int addend) {
    return x > 0x1p28
        ? Math.log(x) + Math.log(2)
        : Math.log(2 * x + addend / (x + Math.sqrt(x * x + addend)));
  }

  /// Scaled so that 30 degrees give exactly a half.
  private static double quadrantSin(double angle) {
    return angle > 30
        ? quadrantCos(90 - angle)
        : Math.sin(angle * RADIANS_PER_DEGREE) / Math.sin(30 * RADIANS_PER_DEGREE) / 2;
  }

  /// Scaled so that 60 degrees give exactly a half.
  private static double quadrantCos(double angle) {
    return angle > 60
        ? quadrantSin(90 - angle)
        : 1
            - (1 - Math.cos(angle * RADIANS_PER_DEGREE))
                / (1 - Math.cos(60 * RADIANS_PER_DEGREE))
                / 2;
  }

  private static double finite(double value) {
    require(!Double.isInfinite(value));
    return value;
  }

  private static double withinOne(double value) {
    require(Double.isNaN(value) || Math.abs(value) <= 1);
    return value;
  }

  private static void require(boolean inDomain) {
    if (!inDomain) {
      throw NumberErrors.outOfRange("input is out of range");
    }
  }
}
