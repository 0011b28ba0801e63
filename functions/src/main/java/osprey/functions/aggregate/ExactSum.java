package osprey.functions.aggregate;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import osprey.functions.call.Accumulator;
import osprey.functions.number.Decimals;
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

/// `sum` and `avg` of integers and `numeric`s. Values that fit a `long` add up in 128 bits, those
/// of each scale apart; the rest add up boxed.
final class ExactSum extends ColumnAccumulator {
  private static final List<Type> STATE_TYPES = List.of(Type.NUMERIC, Type.INT8);
  private static final int BYTES_PER_BOXED = 96;

  private final boolean averages;
  private final @Nullable WideSums[] byScale = new WideSums[Decimals.MAX_DIGITS + 1];
  private int[] scalesInUse = new int[0];
  private @Nullable Total @Nullable [] boxed;

  private record Total(Numeric sum, long count) {}

  ExactSum(Type resultType, boolean averages) {
    super(resultType);
    this.averages = averages;
  }

  @Override
  void resize(int groupCapacity) {
    for (int scale : scalesInUse) {
      sums(scale).resize(groupCapacity);
    }
    boxed = (boxed == null || groupCapacity == 0) ? null : Arrays.copyOf(boxed, groupCapacity);
  }

  @Override
  void addFlat(int[] groups, FlatVector[] arguments, int rowCount) {
    FlatVector input = arguments[0];
    long[] values = unscaled(input);
    if (values != null && input.nulls() == null) {
      sums(scaleOf(input)).add(groups, values, rowCount);
    } else {
      addWeighted(groups, input, null, rowCount);
    }
  }

  @Override
  void addAllFlat(FlatVector[] arguments, int rowCount) {
    long[] values = unscaled(arguments[0]);
    if (values != null && arguments[0].nulls() == null) {
      sums(scaleOf(arguments[0])).addToFirst(values, rowCount);
    } else {
      super.addAllFlat(arguments, rowCount);
    }
  }

  @Override
  void mergeFlat(int[] groups, FlatVector[] state, int rowCount) {
    addWeighted(groups, state[0], ((LongVector) state[1]).values(), rowCount);
  }

  @Override
  public void merge(Accumulator accumulator, int[] otherGroups, int[] groups, int count) {
    if (accumulator instanceof ExactSum other && other.boxed == null) {
      for (int scale : other.scalesInUse) {
        sums(scale).merge(other.sums(scale), otherGroups, groups, count);
      }
    } else {
      super.merge(accumulator, otherGroups, groups, count);
    }
  }

  /// @param counts how many values each row sums up; null for one each
  private void addWeighted(int[] groups, FlatVector input, long @Nullable [] counts, int rowCount) {
    long[] values = unscaled(input);
    int scale = scaleOf(input);
    boolean[] nulls = input.nulls();
    for (int row = 0; row < rowCount; row++) {
      if (nulls == null || !nulls[row]) {
        long count = counts == null ? 1 : counts[row];
        if (values != null) {
          sums(scale).add(groups[row], values[row], count);
        } else {
          add(groups[row], (Numeric) Objects.requireNonNull(input.get(row)), count);
        }
      }
    }
  }

  private void add(int group, Numeric value, long count) {
    if (value instanceof Numeric.Finite(BigDecimal x)
        && Math.max(x.precision(), x.scale()) <= Decimals.MAX_DIGITS) {
      sums(x.scale()).add(group, x.scaleByPowerOfTen(x.scale()).longValue(), count);
    } else {
      boxed = boxed == null ? new Total[capacity()] : boxed;
      boxed[group] = plus(boxed[group], value, count);
    }
  }

  private static long @Nullable [] unscaled(FlatVector input) {
    if (input instanceof DecimalVector decimals && decimals.scale() <= Decimals.MAX_DIGITS) {
      return decimals.unscaled();
    }
    return input instanceof LongVector integers ? integers.values() : null;
  }

  private static int scaleOf(FlatVector input) {
    return input instanceof DecimalVector decimals ? decimals.scale() : 0;
  }

  private WideSums sums(int scale) {
    WideSums sums = byScale[scale];
    if (sums == null) {
      sums = new WideSums(capacity());
      byScale[scale] = sums;
      scalesInUse =
          IntStream.range(0, byScale.length).filter(each -> byScale[each] != null).toArray();
    }
    return sums;
  }

  private static Total plus(@Nullable Total total, Numeric sum, long count) {
    return total == null
        ? new Total(sum, count)
        : new Total(Numerics.add(total.sum, sum), total.count + count);
  }

  private @Nullable Total total(int group) {
    Total total = boxed == null ? null : boxed[group];
    for (int scale : scalesInUse) {
      if (sums(scale).count(group) > 0) {
        total = plus(total, Numeric.of(sums(scale).sum(group, scale)), sums(scale).count(group));
      }
    }
    return total;
  }

  /// Returns the group's count.
  private long appendSum(int group, VectorBuilder out) {
    WideSums only = (scalesInUse.length == 1 && boxed == null) ? sums(scalesInUse[0]) : null;
    if (only != null && only.count(group) > 0 && only.fitsLong(group)) {
      if (out instanceof LongBuilder integers) {
        integers.appendLong(only.low(group));
      } else {
        ((NumericBuilder) out).appendDecimal(only.low(group), scalesInUse[0]);
      }
      return only.count(group);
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
    // Room for the first scale is counted before its first value comes.
    long bytes =
        (long) capacity()
            * ((boxed == null ? 0 : BYTES_PER_BOXED)
                + (scalesInUse.length == 0 ? 2 * Long.BYTES : 0));
    for (int scale : scalesInUse) {
      bytes += sums(scale).retainedBytes();
    }
    return bytes;
  }
}
