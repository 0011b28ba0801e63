package osprey.functions.aggregate;

import java.io.Serializable;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import osprey.functions.number.Numerics;
import osprey.functions.number.Transcendentals;
import osprey.spi.type.Type;
import osprey.spi.value.Numeric;
import osprey.spi.vector.DecimalVector;
import osprey.spi.vector.FlatVector;
import osprey.spi.vector.LongVector;

/// The variance or standard deviation of integers and `numeric`s, from exact sums.
final class ExactMoments extends ObjectAccumulator<ExactMoments.Sums> {
  /// The square of a value below this fits a `long`.
  private static final long SMALL = 1L << 31;

  private final boolean ofSample;
  private final boolean takesRoot;

  /// Small values of one scale first add up in `long`s.
  static final class Sums implements Serializable {
    private long count;
    private Numeric sum = Numerics.ZERO;
    private Numeric squares = Numerics.ZERO;
    private long pendingSum;
    private long pendingSquares;
    private int pendingScale;

    private Numeric sum() {
      return Numerics.add(sum, Numeric.of(pendingSum, pendingScale));
    }

    private Numeric squares() {
      return Numerics.add(squares, Numeric.of(pendingSquares, 2 * pendingScale));
    }
  }

  ExactMoments(boolean ofSample, boolean takesRoot) {
    super(Type.NUMERIC, Sums.class, 1);
    this.ofSample = ofSample;
    this.takesRoot = takesRoot;
  }

  @Override
  Sums newState() {
    return new Sums();
  }

  @Override
  void addRow(Sums sums, FlatVector[] arguments, int row) {
    sums.count++;
    switch (arguments[0]) {
      case LongVector integers -> add(sums, integers.values()[row], 0);
      case DecimalVector decimals -> add(sums, decimals.unscaled()[row], decimals.scale());
      case FlatVector boxed -> add(sums, (Numeric) Objects.requireNonNull(boxed.get(row)));
    }
  }

  private static void add(Sums sums, long unscaled, int scale) {
    if (unscaled <= -SMALL || unscaled >= SMALL) {
      add(sums, Numeric.of(unscaled, scale));
    } else {
      addPending(sums, unscaled, unscaled * unscaled, scale);
    }
  }

  private static void addPending(Sums sums, long sum, long squares, int scale) {
    if (scale != sums.pendingScale || squares > Long.MAX_VALUE - sums.pendingSquares) {
      sums.sum = sums.sum();
      sums.squares = sums.squares();
      sums.pendingSum = 0;
      sums.pendingSquares = 0;
      sums.pendingScale = scale;
    }
    sums.pendingSum += sum;
    sums.pendingSquares += squares;
  }

  private static void add(Sums sums, Numeric value) {
    sums.sum = Numerics.add(sums.sum, value);
    sums.squares = Numerics.add(sums.squares, Numerics.multiply(value, value));
  }

  @Override
  void combine(Sums sums, Sums other) {
    sums.count += other.count;
    addPending(sums, other.pendingSum, other.pendingSquares, other.pendingScale);
    sums.sum = Numerics.add(sums.sum, other.sum);
    sums.squares = Numerics.add(sums.squares, other.squares);
  }

  @Override
  @Nullable Object finish(Sums sums) {
    long freedom = ofSample ? sums.count - 1 : sums.count;
    if (freedom <= 0) {
      return null;
    }
    if (!(sums.sum() instanceof Numeric.Finite(BigDecimal sum)
        && sums.squares() instanceof Numeric.Finite(BigDecimal squares))) {
      return Numeric.Special.NAN;
    }
    BigDecimal count = BigDecimal.valueOf(sums.count);
    BigDecimal spread = count.multiply(squares).subtract(sum.multiply(sum));
    if (spread.signum() == 0) {
      return Numerics.ZERO;
    }
    BigDecimal divisor = count.multiply(BigDecimal.valueOf(freedom));
    BigDecimal variance =
        spread.divide(divisor, Numerics.quotientScale(spread, divisor), RoundingMode.HALF_UP);
    return Numerics.of(
        takesRoot ? Transcendentals.squareRoot(variance, variance.scale()) : variance);
  }
}
