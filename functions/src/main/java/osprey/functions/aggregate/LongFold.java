package osprey.functions.aggregate;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import osprey.spi.type.Type;
import osprey.spi.vector.FlatVector;
import osprey.spi.vector.LongBuilder;
import osprey.spi.vector.LongVector;
import osprey.spi.vector.VectorBuilder;

/// Combines `long`s with an operation for which order does not matter.
final class LongFold extends ColumnAccumulator {
  private final List<Type> stateTypes;
  private final Operation operation;
  private long[] values = new long[0];
  private boolean[] seen = new boolean[0];

  enum Operation {
    MIN(Long.MAX_VALUE),
    MAX(Long.MIN_VALUE),
    AND(-1),
    OR(0),
    XOR(0);

    private final long neutral;

    Operation(long neutral) {
      this.neutral = neutral;
    }

    /// Tests of identity, which the JIT lifts out of a loop where it would not lift a switch.
    long apply(long left, long right) {
      if (this == MIN || this == MAX) {
        return this == MIN ? Math.min(left, right) : Math.max(left, right);
      }
      return this == AND ? left & right : this == OR ? left | right : left ^ right;
    }
  }

  LongFold(Type type, Operation operation) {
    super(type);
    this.stateTypes = List.of(type);
    this.operation = operation;
  }

  @Override
  void resize(int groupCapacity) {
    int kept = Math.min(values.length, groupCapacity);
    values = Arrays.copyOf(values, groupCapacity);
    seen = Arrays.copyOf(seen, groupCapacity);
    Arrays.fill(values, kept, groupCapacity, operation.neutral);
  }

  @Override
  void addFlat(int[] groups, FlatVector[] arguments, int rowCount) {
    fold(groups, ((LongVector) arguments[0]).values(), arguments[0].nulls(), rowCount);
  }

  void fold(int[] groups, long[] input, boolean @Nullable [] nulls, int rowCount) {
    Operation step = operation;
    long[] state = values;
    for (int row = 0; row < rowCount; row++) {
      if (nulls == null || !nulls[row]) {
        int group = groups[row];
        state[group] = step.apply(state[group], input[row]);
        seen[group] = true;
      }
    }
  }

  @Override
  void addAllFlat(FlatVector[] arguments, int rowCount) {
    if (arguments[0].nulls() != null || rowCount == 0) {
      super.addAllFlat(arguments, rowCount);
      return;
    }
    Operation step = operation;
    long[] input = ((LongVector) arguments[0]).values();
    long folded = values[0];
    for (int row = 0; row < rowCount; row++) {
      folded = step.apply(folded, input[row]);
    }
    values[0] = folded;
    seen[0] = true;
  }

  boolean hasValue(int group) {
    return seen[group];
  }

  long value(int group) {
    return values[group];
  }

  @Override
  void appendResult(int group, VectorBuilder out) {
    if (seen[group]) {
      ((LongBuilder) out).appendLong(values[group]);
    } else {
      out.appendNull();
    }
  }

  @Override
  public List<Type> stateTypes() {
    return stateTypes;
  }

  @Override
  public long retainedBytes() {
    return (long) capacity() * (Long.BYTES + 1);
  }
}
