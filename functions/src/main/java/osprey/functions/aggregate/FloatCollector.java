package osprey.functions.aggregate;

import java.io.Serializable;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import osprey.spi.type.Type;
import osprey.spi.vector.DoubleVector;
import osprey.spi.vector.FlatVector;

/// Keeps a group's floats unboxed and sorts them itself, so that its input may come in any order
/// and from many threads. It has one direct argument, and gives NULL when there is no input.
final class FloatCollector extends ObjectAccumulator<FloatCollector.Inputs> {
  private static final int VALUE_ARGUMENT = 0b10;

  private final Finisher finisher;

  interface Finisher {
    @Nullable Object finish(@Nullable Object direct, List<Double> ascending);
  }

  static final class Inputs extends AbstractList<Double> implements Serializable {
    private @Nullable Object direct;
    private double[] values = new double[0];
    private int size;

    @Override
    public Double get(int index) {
      return values[index];
    }

    @Override
    public int size() {
      return size;
    }
  }

  FloatCollector(Type resultType, Finisher finisher) {
    super(resultType, Inputs.class, VALUE_ARGUMENT);
    this.finisher = finisher;
  }

  @Override
  Inputs newState() {
    return new Inputs();
  }

  @Override
  void addRow(Inputs state, FlatVector[] arguments, int row) {
    if (state.size == 0) {
      state.direct = arguments[0].get(row);
    }
    reserve(state, 1);
    state.values[state.size++] = ((DoubleVector) arguments[1]).values()[row];
  }

  @Override
  void combine(Inputs state, Inputs other) {
    if (state.size == 0) {
      state.direct = other.direct;
    }
    reserve(state, other.size);
    System.arraycopy(other.values, 0, state.values, state.size, other.size);
    state.size += other.size;
  }

  private void reserve(Inputs state, int more) {
    if (more > state.values.length - state.size) {
      int capacity = Math.addExact(state.size, Math.max(more, state.size / 2 + 1));
      retain((long) (capacity - state.values.length) * Double.BYTES);
      state.values = Arrays.copyOf(state.values, capacity);
    }
  }

  @Override
  @Nullable Object finish(Inputs state) {
    Arrays.sort(state.values, 0, state.size);
    return state.size == 0 ? null : finisher.finish(state.direct, state);
  }
}
