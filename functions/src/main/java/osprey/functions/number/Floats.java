package osprey.functions.number;

import osprey.spi.type.Kind;

/// The checks that turn the quiet overflow and underflow of floating point into errors.
public final class Floats {
  private Floats() {}

  /// The decimal digits that survive a trip through a floating-point type.
  public static int sureDigits(Kind kind) {
    return kind == Kind.FLOAT4 ? 6 : 15;
  }

  /// Fails if finite operands gave an infinity.
  public static double checkOverflow(double result, double left, double right) {
    if (Double.isInfinite(result) && Double.isFinite(left) && Double.isFinite(right)) {
      throw NumberErrors.outOfRange("value out of range: overflow");
    }
    return result;
  }

  /// Also fails if finite operands other than zero gave zero.
  public static double checkRange(double result, double left, double right) {
    if (result == 0 && left != 0 && right != 0 && Double.isFinite(left) && Double.isFinite(right)) {
      throw NumberErrors.outOfRange("value out of range: underflow");
    }
    return checkOverflow(result, left, right);
  }
}
