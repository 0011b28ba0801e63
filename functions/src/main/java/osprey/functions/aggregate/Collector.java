package osprey.functions.aggregate;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import osprey.functions.call.CallContext;
import osprey.spi.type.Type;
import osprey.spi.value.Values;
import osprey.spi.vector.FlatVector;

/// Keeps every input of a group, in order, for an aggregate that needs them all at the end.
final class Collector extends ObjectAccumulator<Collector.Inputs> {
  private final int directCount;
  private final Function<Inputs, @Nullable Object> finisher;

  /// @param direct the direct arguments, from the first row
  /// @param values the other arguments, row after row
  record Inputs(List<@Nullable Object> direct, List<@Nullable Object> values)
      implements Serializable {}

  Collector(
      Type resultType,
      int directCount,
      int requiredArguments,
      Function<Inputs, @Nullable Object> finisher) {
    super(resultType, Inputs.class, requiredArguments);
    this.directCount = directCount;
    this.finisher = finisher;
  }

  /// For an aggregate without direct arguments, which is NULL when there is no input.
  static Collector of(
      CallContext context,
      int requiredArguments,
      Function<List<@Nullable Object>, Object> finisher) {
    return new Collector(
        context.resultType(),
        0,
        requiredArguments,
        inputs -> inputs.values.isEmpty() ? null : finisher.apply(inputs.values));
  }

  @Override
  Inputs newState() {
    return new Inputs(new ArrayList<>(), new ArrayList<>());
  }

  @Override
  void addRow(Inputs state, FlatVector[] arguments, int row) {
    for (int i = state.direct.size(); i < directCount; i++) {
      state.direct.add(arguments[i].get(row));
    }
    for (int i = directCount; i < arguments.length; i++) {
      keep(state, arguments[i].get(row));
    }
  }

  @Override
  void combine(Inputs state, Inputs other) {
    if (state.direct.isEmpty()) {
      state.direct.addAll(other.direct);
    }
    other.values.forEach(value -> keep(state, value));
  }

  private void keep(Inputs state, @Nullable Object value) {
    state.values.add(value);
    retain(Values.estimateBytes(value));
  }

  @Override
  @Nullable Object finish(Inputs state) {
    return finisher.apply(state);
  }

  @Override
  public boolean isOrderSensitive() {
    return true;
  }
}
