package osprey.functions.operator;

import osprey.functions.call.Sql;
import osprey.functions.number.Floats;
import osprey.functions.number.NumberErrors;

/// The operators of `real` and `double precision`.
public final class FloatArithmetic {
  private static final String BOTH = "float4 float8";

  private FloatArithmetic() {}

  @Sql("+(float4, float4) -> float4")
  static double add4(double left, double right) {
    return Floats.checkOverflow((float) (left + right), left, right);
  }

  @Sql({"+(float4|float8, float8) -> float8", "+(float8, float4) -> float8"})
  static double add8(double left, double right) {
    return Floats.checkOverflow(left + right, left, right);
  }

  @Sql("-(float4, float4) -> float4")
  static double subtract4(double left, double right) {
    return add4(left, -right);
  }

  @Sql({"-(float4|float8, float8) -> float8", "-(float8, float4) -> float8"})
  static double subtract8(double left, double right) {
    return add8(left, -right);
  }

  @Sql("*(float4, float4) -> float4")
  static double multiply4(double left, double right) {
    return Floats.checkRange((float) (left * right), left, right);
  }

  @Sql({"*(float4|float8, float8) -> float8", "*(float8, float4) -> float8"})
  static double multiply8(double left, double right) {
    return Floats.checkRange(left * right, left, right);
  }

  @Sql("/(float4, float4) -> float4")
  static double divide4(double left, double right) {
    return Floats.checkRange((float) divide8(left, right), left, right);
  }

  @Sql({"/(float4|float8, float8) -> float8", "/(float8, float4) -> float8"})
  static double divide8(double left, double right) {
    if (right == 0 && !Double.isNaN(left)) {
      throw NumberErrors.divisionByZero();
    }
    return Floats.checkRange(left / right, left, right);
  }

  @Sql(value = "-(T) -> T", each = BOTH)
  static double negate(double value) {
    return -value;
  }

  @Sql(value = "+(T) -> T", each = BOTH)
  static double identity(double value) {
    return value;
  }

  @Sql(value = "@ abs(T) -> T", each = BOTH)
  static double absolute(double value) {
    return Math.abs(value);
  }
}
