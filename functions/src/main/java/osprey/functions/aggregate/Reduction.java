package osprey.functions.aggregate;

import java.io.Serializable;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;
import osprey.spi.type.Type;
import osprey.spi.value.Values;
import osprey.spi.vector.FlatVector;

/// Folds a group's values, other than NULL, into one, and counts them.
final class Reduction extends ObjectAccumulator<Reduction.Partial> {
  private final BinaryOperator<Object> step;
  private final BiFunction<Object, Long, Object> finisher;

  static final class Partial implements Serializable {
    private @Nullable Object value;
    private long count;
  }

  Reduction(
      Type resultType, BinaryOperator<Object> step, BiFunction<Object, Long, Object> finisher) {
    super(resultType, Partial.class, 1);
    this.step = step;
    this.finisher = finisher;
  }

  @Override
  Partial newState() {
    return new Partial();
  }

  @Override
  void addRow(Partial state, FlatVector[] arguments, int row) {
    add(state, arguments[0].get(row), 1);
  }

  @Override
  void combine(Partial state, Partial other) {
    add(state, other.value, other.count);
  }

  private void add(Partial state, @Nullable Object value, long count) {
    if (state.value == null) {
      retain(Values.estimateBytes(value));
    }
    state.value =
        state.value == null ? value : step.apply(state.value, Objects.requireNonNull(value));
    state.count += count;
  }

  @Override
  @Nullable Object finish(Partial state) {
    return state.value == null ? null : finisher.apply(state.value, state.count);
  }
}
