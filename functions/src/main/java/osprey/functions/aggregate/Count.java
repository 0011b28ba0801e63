package osprey.functions.aggregate;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import osprey.functions.call.Accumulator;
import osprey.functions.loop.NullMask;
import osprey.spi.type.Type;
import osprey.spi.vector.FlatVector;
import osprey.spi.vector.LongBuilder;
import osprey.spi.vector.LongVector;
import osprey.spi.vector.VectorBuilder;

/// Counts the rows in which no argument is NULL.
final class Count extends ColumnAccumulator {
  private final NullMask nullMask = new NullMask();
  private long[] counts = new long[0];

  Count() {
    super(Type.INT8);
  }

  @Override
  void resize(int groupCapacity) {
    counts = Arrays.copyOf(counts, groupCapacity);
  }

  @Override
  void addFlat(int[] groups, FlatVector[] arguments, int rowCount) {
    boolean[] nulls = nulls(arguments, rowCount);
    long[] totals = counts;
    if (nulls == null && totals.length <= FewGroups.LIMIT) {
      for (int group = 0; group < totals.length; group++) {
        totals[group] += occurrences(group, groups, rowCount);
      }
    } else {
      for (int row = 0; row < rowCount; row++) {
        totals[groups[row]] += nulls != null && nulls[row] ? 0 : 1;
      }
    }
  }

  private static int occurrences(int group, int[] groups, int rowCount) {
    int count = 0;
    for (int row = 0; row < rowCount; row++) {
      count += FewGroups.maskIfSame(groups[row], group) & 1;
    }
    return count;
  }

  @Override
  void addAllFlat(FlatVector[] arguments, int rowCount) {
    boolean[] nulls = nulls(arguments, rowCount);
    int count = rowCount;
    for (int row = 0; nulls != null && row < rowCount; row++) {
      count -= nulls[row] ? 1 : 0;
    }
    counts[0] += count;
  }

  private boolean @Nullable [] nulls(FlatVector[] arguments, int rowCount) {
    boolean[] nulls = null;
    for (FlatVector argument : arguments) {
      nulls = nullMask.union(nulls, argument.nulls(), rowCount);
    }
    return nulls;
  }

  @Override
  void mergeFlat(int[] groups, FlatVector[] state, int rowCount) {
    long[] partial = ((LongVector) state[0]).values();
    for (int row = 0; row < rowCount; row++) {
      counts[groups[row]] += partial[row];
    }
  }

  @Override
  public void merge(Accumulator other, int[] otherGroups, int[] groups, int count) {
    long[] partial = ((Count) other).counts;
    for (int i = 0; i < count; i++) {
      counts[groups[i]] += partial[otherGroups[i]];
    }
  }

  @Override
  void appendResult(int group, VectorBuilder out) {
    ((LongBuilder) out).appendLong(counts[group]);
  }

  @Override
  public List<Type> stateTypes() {
    return List.of(Type.INT8);
  }

  @Override
  public long retainedBytes() {
    return (long) counts.length * Long.BYTES;
  }
}
