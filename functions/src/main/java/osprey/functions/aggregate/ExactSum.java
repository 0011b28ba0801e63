package osprey.functions.aggregate;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import osprey.functions.number.Numerics;
import osprey.spi.type.Kind;
import osprey.spi.type.Type;
import osprey.spi.value.Numeric;
import osprey.spi.vector.DecimalVector;
import osprey.spi.vector.FlatVector;
import osprey.spi.vector.LongBuilder;
import osprey.spi.vector.LongVector;
import osprey.spi.vector.NumericBuilder;
import osprey.spi.vector.VectorBuilder;

/// `sum` and `avg` of integers and `numeric`s.
///
/// Values of the first scale that comes add up in 128 bits: a `long`, and a count of the times it
/// wrapped around. All others add up as boxed values, apart.
final class ExactSum extends ColumnAccumulator {
  private static final List<Type> STATE_TYPES = List.of(Type.NUMERIC, Type.INT8);
  private static final int NO_SCALE = -1;
  private static final int BYTES_PER_BOXED = 96;

  private static final int FEW_GROUPS = 128;
  private static final int COUNT_BITS = 12;

  private final boolean averages;
  private final long[] packed = new long[FEW_GROUPS];
  private int scale = NO_SCALE;

  /// A sum and a count for each group, side by side so that they share a cache line.
  private long[] totals = new long[0];

  private long @Nullable [] wraps;
  private @Nullable Total @Nullable [] others;

  private record Total(Numeric sum, long count) {}

  ExactSum(Type resultType, boolean averages) {
    super(resultType);
    this.averages = averages;
  }

  @Override
  void resize(int groupCapacity) {
    totals = Arrays.copyOf(totals, 2 * groupCapacity);
    wraps = wraps == null || groupCapacity == 0 ? null : Arrays.copyOf(wraps, groupCapacity);
    others = others == null || groupCapacity == 0 ? null : Arrays.copyOf(others, groupCapacity);
  }

  @Override
  void addFlat(int[] groups, FlatVector[] arguments, int rowCount) {
    FlatVector input = arguments[0];
    long[] values = unscaled(input, rowCount);
    if (values == null || input.nulls() != null) {
      addWeighted(groups, input, null, rowCount);
    } else if (capacity() <= FEW_GROUPS
        && rowCount < 1 << COUNT_BITS
        && areSmall(values, rowCount)) {
      addPacked(groups, values, rowCount);
    } else {
      addDense(groups, values, rowCount);
    }
  }

  /// Whether a batch's sum leaves room in a `long` for its count.
  private static boolean areSmall(long[] values, int rowCount) {
    long bits = 0;
    for (int row = 0; row < rowCount; row++) {
      bits |= values[row] ^ (values[row] >> 63);
    }
    return bits < 1L << (Long.SIZE - 1 - 2 * COUNT_BITS);
  }

  /// One addition a row gives both the sum and the count, and needs no check.
  private void addPacked(int[] groups, long[] values, int rowCount) {
    long[] sums = packed;
    for (int row = 0; row < rowCount; row++) {
      sums[groups[row]] += (values[row] << COUNT_BITS) + 1;
    }
    for (int group = 0; group < capacity(); group++) {
      add(totals, group, sums[group] >> COUNT_BITS, sums[group] & ((1 << COUNT_BITS) - 1));
      sums[group] = 0;
    }
  }

  private void addDense(int[] groups, long[] values, int rowCount) {
    long[] state = totals;
    for (int row = 0; row < rowCount; row++) {
      add(state, groups[row], values[row], 1);
    }
  }

  private void add(long[] state, int group, long value, long count) {
    long before = state[2 * group];
    long after = before + value;
    state[2 * group] = after;
    state[2 * group + 1] += count;
    if (((before ^ after) & (value ^ after)) < 0) {
      wrap(group, Long.signum(value));
    }
  }

  /// Sums the values' halves apart: neither sum can overflow, so the loop is vectorised.
  @Override
  void addAllFlat(FlatVector[] arguments, int rowCount) {
    long[] values = unscaled(arguments[0], rowCount);
    if (values == null || arguments[0].nulls() != null) {
      super.addAllFlat(arguments, rowCount);
      return;
    }
    long low = 0;
    long high = 0;
    for (int row = 0; row < rowCount; row++) {
      low += values[row] & 0xffff_ffffL;
      high += values[row] >> Integer.SIZE;
    }
    add(totals, 0, high << Integer.SIZE, 0);
    add(totals, 0, low, rowCount);
    if (high != (int) high) {
      wrap(0, (high - (int) high) >> Integer.SIZE);
    }
  }

  @Override
  void mergeFlat(int[] groups, FlatVector[] state, int rowCount) {
    addWeighted(groups, state[0], ((LongVector) state[1]).values(), rowCount);
  }

  /// @param counts how many values each row sums up; null for one each
  private void addWeighted(int[] groups, FlatVector input, long @Nullable [] counts, int rowCount) {
    long[] values = unscaled(input, rowCount);
    boolean[] nulls = input.nulls();
    for (int row = 0; row < rowCount; row++) {
      if (nulls != null && nulls[row]) {
        continue;
      }
      long count = counts == null ? 1 : counts[row];
      if (values != null) {
        add(totals, groups[row], values[row], count);
      } else {
        others = others == null ? new Total[capacity()] : others;
        others[groups[row]] =
            plus(others[groups[row]], (Numeric) Objects.requireNonNull(input.get(row)), count);
      }
    }
  }

  /// The values, if they have the scale of the 128-bit sums.
  private long @Nullable [] unscaled(FlatVector input, int rowCount) {
    if (input instanceof LongVector integers) {
      scale = 0;
      return integers.values();
    }
    if (!(input instanceof DecimalVector decimals)) {
      return null;
    }
    for (int row = 0; scale == NO_SCALE && row < rowCount; row++) {
      scale = input.isNull(row) ? NO_SCALE : decimals.scale();
    }
    return scale == decimals.scale() ? decimals.unscaled() : null;
  }

  private void wrap(int group, long times) {
    wraps = wraps == null ? new long[capacity()] : wraps;
    wraps[group] += times;
  }

  private static Total plus(@Nullable Total total, Numeric sum, long count) {
    return total == null
        ? new Total(sum, count)
        : new Total(Numerics.add(total.sum, sum), total.count + count);
  }

  private @Nullable Total total(int group) {
    Total other = others == null ? null : others[group];
    if (totals[2 * group + 1] == 0) {
      return other;
    }
    BigDecimal sum = BigDecimal.valueOf(totals[2 * group], scale);
    if (wraps != null && wraps[group] != 0) {
      sum = sum.add(new BigDecimal(BigInteger.valueOf(wraps[group]).shiftLeft(Long.SIZE), scale));
    }
    return plus(other, Numeric.of(sum), totals[2 * group + 1]);
  }

  /// Returns the group's count.
  private long appendSum(int group, VectorBuilder out) {
    long count = totals[2 * group + 1];
    if (count > 0
        && (wraps == null || wraps[group] == 0)
        && (others == null || others[group] == null)) {
      if (out instanceof LongBuilder integers) {
        integers.appendLong(totals[2 * group]);
      } else {
        ((NumericBuilder) out).appendDecimal(totals[2 * group], scale);
      }
      return count;
    }
    Total total = total(group);
    if (total == null) {
      out.appendNull();
      return 0;
    }
    out.append(
        out instanceof LongBuilder
            ? Long.valueOf(Numerics.toLong(total.sum, Kind.INT8))
            : total.sum);
    return total.count;
  }

  @Override
  void appendState(int group, VectorBuilder[] out) {
    ((LongBuilder) out[1]).appendLong(appendSum(group, out[0]));
  }

  @Override
  void appendResult(int group, VectorBuilder out) {
    if (averages) {
      Total total = total(group);
      out.append(total == null ? null : Numerics.divide(total.sum, Numeric.of(total.count, 0)));
    } else {
      appendSum(group, out);
    }
  }

  @Override
  public List<Type> stateTypes() {
    return STATE_TYPES;
  }

  @Override
  public long retainedBytes() {
    return (long) capacity()
        * ((wraps == null ? 2 : 3) * Long.BYTES + (others == null ? 0 : BYTES_PER_BOXED));
  }
}
