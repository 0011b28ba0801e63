package osprey.functions.aggregate;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import osprey.spi.type.Kind;
import osprey.spi.type.Type;
import osprey.spi.vector.FlatVector;
import osprey.spi.vector.VectorBuilder;

/// An accumulator with an object for each group that has had input.
abstract class ObjectAccumulator<S extends Serializable> extends ColumnAccumulator {
  private static final List<Type> STATE_TYPES = List.of(Type.of(Kind.ANY));
  private static final int BYTES_PER_GROUP = 96;

  private final Class<S> stateClass;
  private final int requiredArguments;
  private @Nullable Object[] states = new Object[0];
  private long extraBytes;

  /// @param requiredArguments a bit for each argument whose NULL makes a row count for nothing
  ObjectAccumulator(Type resultType, Class<S> stateClass, int requiredArguments) {
    super(resultType);
    this.stateClass = stateClass;
    this.requiredArguments = requiredArguments;
  }

  abstract S newState();

  abstract void addRow(S state, FlatVector[] arguments, int row);

  /// Only reads `other`.
  abstract void combine(S state, S other);

  abstract @Nullable Object finish(S state);

  /// Records heap that the states have taken beyond their fixed size.
  final void retain(long bytes) {
    extraBytes += bytes;
  }

  @Override
  final void resize(int groupCapacity) {
    states = Arrays.copyOf(states, groupCapacity);
    extraBytes = groupCapacity == 0 ? 0 : extraBytes;
  }

  @Override
  final void addFlat(int[] groups, FlatVector[] arguments, int rowCount) {
    for (int row = 0; row < rowCount; row++) {
      boolean complete = true;
      for (int bits = requiredArguments; bits != 0; bits &= bits - 1) {
        complete &= !arguments[Integer.numberOfTrailingZeros(bits)].isNull(row);
      }
      if (complete) {
        addRow(stateOf(groups[row]), arguments, row);
      }
    }
  }

  @Override
  final void mergeFlat(int[] groups, FlatVector[] state, int rowCount) {
    for (int row = 0; row < rowCount; row++) {
      Object other = state[0].get(row);
      if (other != null) {
        combine(stateOf(groups[row]), stateClass.cast(other));
      }
    }
  }

  private S stateOf(int group) {
    Object state = states[group];
    if (state == null) {
      state = newState();
      states[group] = state;
    }
    return stateClass.cast(state);
  }

  @Override
  final void appendState(int group, VectorBuilder[] out) {
    out[0].append(states[group]);
  }

  @Override
  final void appendResult(int group, VectorBuilder out) {
    Object state = states[group];
    out.append(finish(state == null ? newState() : stateClass.cast(state)));
  }

  @Override
  public final List<Type> stateTypes() {
    return STATE_TYPES;
  }

  @Override
  public final long retainedBytes() {
    return (long) capacity() * BYTES_PER_GROUP + extraBytes;
  }
}
