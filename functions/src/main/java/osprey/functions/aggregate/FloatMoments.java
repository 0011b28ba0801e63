package osprey.functions.aggregate;

import java.io.Serializable;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import osprey.functions.number.Floats;
import osprey.spi.type.Type;
import osprey.spi.vector.DoubleVector;
import osprey.spi.vector.FlatVector;

/// Sums and sums of squared deviations of one or two `double precision` arguments, by the method of
/// Youngs and Cramer. With two, the first argument is y and the second x.
final class FloatMoments extends ObjectAccumulator<FloatMoments.Sums> {
  private final Function<Sums, @Nullable Double> finisher;

  static final class Sums implements Serializable {
    double count;
    double x;
    double y;
    double xx;
    double yy;
    double xy;
  }

  /// @param finisher is not called for a group without input
  FloatMoments(int argumentCount, Function<Sums, @Nullable Double> finisher) {
    super(Type.FLOAT8, Sums.class, (1 << argumentCount) - 1);
    this.finisher = finisher;
  }

  @Override
  Sums newState() {
    return new Sums();
  }

  @Override
  void addRow(Sums sums, FlatVector[] arguments, int row) {
    double y = ((DoubleVector) arguments[0]).values()[row];
    double x = ((DoubleVector) arguments[arguments.length - 1]).values()[row];
    sums.count++;
    sums.x = Floats.checkOverflow(sums.x + x, sums.x, x);
    sums.y = Floats.checkOverflow(sums.y + y, sums.y, y);
    double dx = x * sums.count - sums.x;
    double dy = y * sums.count - sums.y;
    double pairs = Math.max(sums.count * (sums.count - 1), 1);
    // The two forms round differently, and PostgreSQL uses both.
    if (arguments.length == 1) {
      sums.xx = Floats.checkOverflow(sums.xx + dx * dx / pairs, sums.xx, sums.x);
    } else {
      sums.xx = Floats.checkOverflow(sums.xx + dx * dx * (1 / pairs), sums.xx, sums.x);
      sums.yy = Floats.checkOverflow(sums.yy + dy * dy * (1 / pairs), sums.yy, sums.y);
      sums.xy += dx * dy * (1 / pairs);
    }
  }

  @Override
  void combine(Sums sums, Sums other) {
    double weight = sums.count * other.count;
    double dx = weight == 0 ? 0 : sums.x / sums.count - other.x / other.count;
    double dy = weight == 0 ? 0 : sums.y / sums.count - other.y / other.count;
    sums.count += other.count;
    sums.x += other.x;
    sums.y += other.y;
    sums.xx += other.xx + weight * dx * dx / sums.count;
    sums.yy += other.yy + weight * dy * dy / sums.count;
    sums.xy += other.xy + weight * dx * dy / sums.count;
  }

  @Override
  @Nullable Object finish(Sums sums) {
    return sums.count == 0 ? null : finisher.apply(sums);
  }
}
