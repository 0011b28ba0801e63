package osprey.functions.operator;

import static osprey.functions.time.Dates.MICROS_PER_DAY;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import osprey.functions.call.CallContext;
import osprey.functions.call.Kernel;
import osprey.functions.loop.LongOperand;
import osprey.functions.loop.NullMask;
import osprey.functions.number.Decimals;
import osprey.spi.type.Kind;
import osprey.spi.type.Type;
import osprey.spi.vector.LongVector;
import osprey.spi.vector.RowFlags;
import osprey.spi.vector.Vector;

/// Compares numbers, dates and times as `long`s, in loops without a branch.
final class LongComparison implements Kernel {
  private final Kernel general;
  private final boolean whenLess;
  private final boolean whenEqual;
  private final boolean whenGreater;
  private final long leftUnit;
  private final long rightUnit;
  private final LongOperand left = new LongOperand();
  private final LongOperand right = new LongOperand();
  private final NullMask nullMask = new NullMask();
  private final DecimalLoops rescaler = new DecimalLoops();
  private boolean @Nullable [] nulls;
  private int[] rows = new int[0];
  private long[] truth = new long[0];

  LongComparison(CallContext context, Kernel general) {
    String operator = context.call().name();
    this.general = general;
    this.whenLess = operator.contains("<");
    this.whenEqual = operator.contains("=");
    this.whenGreater = operator.contains(">");
    this.leftUnit = unit(context.argumentType(0), context.argumentType(1));
    this.rightUnit = unit(context.argumentType(1), context.argumentType(0));
  }

  private static long unit(Type type, Type other) {
    return type.kind() == Kind.DATE && other.kind() == Kind.TIMESTAMP ? MICROS_PER_DAY : 1;
  }

  @Override
  public int select(Vector[] arguments, int rowCount, int[] selected) {
    int count = trySelect(arguments, rowCount, selected);
    return count >= 0 ? count : general.select(arguments, rowCount, selected);
  }

  @Override
  public Vector apply(Vector[] arguments, int rowCount) {
    if (rows.length < rowCount) {
      rows = new int[rowCount];
      truth = new long[rowCount];
    }
    int count = trySelect(arguments, rowCount, rows);
    if (count < 0) {
      return general.apply(arguments, rowCount);
    }
    Arrays.fill(truth, 0, rowCount, 0);
    for (int i = 0; i < count; i++) {
      truth[rows[i]] = 1;
    }
    return new LongVector(truth, nulls);
  }

  /// Negative if the batch does not suit.
  private int trySelect(Vector[] arguments, int rowCount, int[] selected) {
    if (!left.bind(arguments[0], rowCount)
        || !right.bind(arguments[1], rowCount)
        || (left.isConstant() && right.isConstant())
        || Math.abs(left.scale() - right.scale()) > Decimals.MAX_DIGITS) {
      return -1;
    }
    long leftFactor = leftUnit * Decimals.powerOfTen(Math.max(right.scale() - left.scale(), 0));
    long rightFactor = rightUnit * Decimals.powerOfTen(Math.max(left.scale() - right.scale(), 0));
    int count;
    if (right.isConstant()) {
      count =
          againstConstant(
              left.values(),
              leftFactor,
              right.values()[0],
              rightFactor,
              whenLess,
              whenGreater,
              rowCount,
              selected);
    } else if (left.isConstant()) {
      count =
          againstConstant(
              right.values(),
              rightFactor,
              left.values()[0],
              leftFactor,
              whenGreater,
              whenLess,
              rowCount,
              selected);
    } else {
      long[] first = rescaler.times(left.values(), leftFactor, rowCount);
      long[] second = rescaler.times(right.values(), rightFactor, rowCount);
      count =
          first == null || second == null ? -1 : betweenColumns(first, second, rowCount, selected);
    }
    nulls = nullMask.union(left.nulls(), right.nulls(), rowCount);
    return nulls == null || count < 0 ? count : dropNulls(nulls, selected, count);
  }

  /// Every operator selects one range of values, or all that lies outside one.
  private int againstConstant(
      long[] values,
      long factor,
      long constant,
      long constantFactor,
      boolean below,
      boolean above,
      int rowCount,
      int[] selected) {
    if (!DecimalLoops.fits(Math.abs((double) constant) * (double) constantFactor)) {
      return -1;
    }
    long floor = Math.floorDiv(constant * constantFactor, factor);
    long ceiling = Math.ceilDiv(constant * constantFactor, factor);
    if (below == above) {
      return ceiling > floor ? -1 : inRange(values, floor, floor, whenEqual, rowCount, selected);
    }
    long lastBelow = below == whenEqual ? floor : ceiling - 1;
    return lastBelow < 0
        ? inRange(values, Long.MIN_VALUE, lastBelow, below, rowCount, selected)
        : inRange(values, lastBelow + 1, Long.MAX_VALUE, above, rowCount, selected);
  }

  /// The range holds at most half of all `long`s, so a sign bit tells whether a value is outside.
  private static int inRange(
      long[] values, long low, long high, boolean inside, int rowCount, int[] selected) {
    int flip = inside ? 1 : 0;
    for (int row = 0; row < rowCount; row++) {
      long value = values[row];
      selected[row] = (int) (((value - low) | (high - value)) >>> 63) ^ flip;
    }
    return RowFlags.toRows(selected, rowCount);
  }

  private int betweenColumns(long[] first, long[] second, int rowCount, int[] selected) {
    int flip = whenEqual ? 1 : 0;
    if (whenLess == whenGreater) {
      return differing(first, second, flip, rowCount, selected);
    }
    return whenLess != whenEqual
        ? less(first, second, flip, rowCount, selected)
        : less(second, first, flip, rowCount, selected);
  }

  private static int differing(
      long[] first, long[] second, int flip, int rowCount, int[] selected) {
    for (int row = 0; row < rowCount; row++) {
      long difference = first[row] ^ second[row];
      selected[row] = (int) ((difference | -difference) >>> 63) ^ flip;
    }
    return RowFlags.toRows(selected, rowCount);
  }

  private static int less(long[] first, long[] second, int flip, int rowCount, int[] selected) {
    for (int row = 0; row < rowCount; row++) {
      long x = first[row];
      long difference = x - second[row];
      long overflow = (x ^ second[row]) & (x ^ difference);
      selected[row] = (int) ((difference ^ overflow) >>> 63) ^ flip;
    }
    return RowFlags.toRows(selected, rowCount);
  }

  private static int dropNulls(boolean[] nulls, int[] selected, int count) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
      int row = selected[i];
      selected[kept] = row;
      kept += nulls[row] ? 0 : 1;
    }
    return kept;
  }
}
