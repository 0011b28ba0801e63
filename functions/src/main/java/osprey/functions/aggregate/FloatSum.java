package osprey.functions.aggregate;

import java.util.Arrays;
import java.util.List;
import osprey.functions.call.Accumulator;
import osprey.functions.number.Floats;
import osprey.spi.type.Kind;
import osprey.spi.type.Type;
import osprey.spi.vector.DoubleBuilder;
import osprey.spi.vector.DoubleVector;
import osprey.spi.vector.FlatVector;
import osprey.spi.vector.LongBuilder;
import osprey.spi.vector.LongVector;
import osprey.spi.vector.VectorBuilder;

/// `sum` and `avg` of floating-point numbers.
final class FloatSum extends ColumnAccumulator {
  private static final List<Type> STATE_TYPES = List.of(Type.FLOAT8, Type.INT8);

  private final boolean single;
  private final boolean averages;
  private double[] sums = new double[0];
  private long[] counts = new long[0];

  FloatSum(Type resultType, boolean averages) {
    super(resultType);
    this.single = resultType.kind() == Kind.FLOAT4;
    this.averages = averages;
  }

  @Override
  void resize(int groupCapacity) {
    sums = Arrays.copyOf(sums, groupCapacity);
    counts = Arrays.copyOf(counts, groupCapacity);
  }

  @Override
  void addFlat(int[] groups, FlatVector[] arguments, int rowCount) {
    double[] values = ((DoubleVector) arguments[0]).values();
    boolean[] nulls = arguments[0].nulls();
    for (int row = 0; row < rowCount; row++) {
      if (nulls == null || !nulls[row]) {
        add(groups[row], values[row], 1);
      }
    }
  }

  @Override
  void addAllFlat(FlatVector[] arguments, int rowCount) {
    if (single || arguments[0].nulls() != null) {
      super.addAllFlat(arguments, rowCount);
      return;
    }
    double[] values = ((DoubleVector) arguments[0]).values();
    double sum = sums[0];
    for (int row = 0; row < rowCount; row++) {
      sum += values[row];
    }
    if (Double.isFinite(sum)) {
      sums[0] = sum;
      counts[0] += rowCount;
    } else {
      super.addAllFlat(arguments, rowCount);
    }
  }

  @Override
  void mergeFlat(int[] groups, FlatVector[] state, int rowCount) {
    for (int row = 0; row < rowCount; row++) {
      add(
          groups[row],
          ((DoubleVector) state[0]).values()[row],
          ((LongVector) state[1]).values()[row]);
    }
  }

  @Override
  public void merge(Accumulator accumulator, int[] otherGroups, int[] groups, int count) {
    FloatSum other = (FloatSum) accumulator;
    for (int i = 0; i < count; i++) {
      add(groups[i], other.sums[otherGroups[i]], other.counts[otherGroups[i]]);
    }
  }

  private void add(int group, double value, long count) {
    double sum = sums[group] + value;
    sums[group] = Floats.checkOverflow(single ? (float) sum : sum, sums[group], value);
    counts[group] += count;
  }

  @Override
  void appendState(int group, VectorBuilder[] out) {
    ((DoubleBuilder) out[0]).appendDouble(sums[group]);
    ((LongBuilder) out[1]).appendLong(counts[group]);
  }

  @Override
  void appendResult(int group, VectorBuilder out) {
    if (counts[group] == 0) {
      out.appendNull();
    } else {
      ((DoubleBuilder) out)
          .appendDouble(averages ? sums[group] / (double) counts[group] : sums[group]);
    }
  }

  @Override
  public List<Type> stateTypes() {
    return STATE_TYPES;
  }

  @Override
  public long retainedBytes() {
    return (long) capacity() * (Double.BYTES + Long.BYTES);
  }
}
