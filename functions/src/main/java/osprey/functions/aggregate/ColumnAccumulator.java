package osprey.functions.aggregate;

import java.util.Arrays;
import osprey.functions.call.Accumulator;
import osprey.functions.loop.Flattener;
import osprey.spi.type.Type;
import osprey.spi.vector.Batch;
import osprey.spi.vector.FlatVector;
import osprey.spi.vector.Vector;
import osprey.spi.vector.VectorBuilder;

/// An accumulator that keeps its state in arrays indexed by group.
abstract class ColumnAccumulator implements Accumulator {
  private static final int[] FIRST_GROUP = new int[Batch.MAX_ROWS];

  private final Flattener flattener = new Flattener();
  private final VectorBuilder results;
  private int capacity;

  ColumnAccumulator(Type resultType) {
    this.results = VectorBuilder.of(resultType);
  }

  /// Keeps the state of the groups that still fit, and makes new ones empty.
  abstract void resize(int groupCapacity);

  abstract void addFlat(int[] groups, FlatVector[] arguments, int rowCount);

  abstract void appendResult(int group, VectorBuilder out);

  /// By default, the result is all the state that a group has.
  void appendState(int group, VectorBuilder[] out) {
    appendResult(group, out[0]);
  }

  void mergeFlat(int[] groups, FlatVector[] state, int rowCount) {
    addFlat(groups, state, rowCount);
  }

  void addAllFlat(FlatVector[] arguments, int rowCount) {
    addFlat(rowCount <= FIRST_GROUP.length ? FIRST_GROUP : new int[rowCount], arguments, rowCount);
  }

  final int capacity() {
    return capacity;
  }

  @Override
  public final void grow(int groupCount) {
    if (groupCount > capacity) {
      capacity = Math.max(groupCount, 2 * capacity);
      resize(capacity);
    }
  }

  @Override
  public final void add(int[] groups, Vector[] arguments, int rowCount) {
    addFlat(groups, flattener.flatten(arguments, rowCount), rowCount);
  }

  @Override
  public final void addAll(Vector[] arguments, int rowCount) {
    grow(1);
    addAllFlat(flattener.flatten(arguments, rowCount), rowCount);
  }

  @Override
  public Vector[] state(int[] groups, int count) {
    VectorBuilder[] builders = new VectorBuilder[stateTypes().size()];
    for (int i = 0; i < builders.length; i++) {
      builders[i] = VectorBuilder.of(stateTypes().get(i));
      builders[i].reserve(count);
    }
    for (int i = 0; i < count; i++) {
      appendState(groups[i], builders);
    }
    Vector[] state = new Vector[builders.length];
    Arrays.setAll(state, i -> builders[i].build());
    return state;
  }

  @Override
  public final void merge(int[] groups, Vector[] state, int rowCount) {
    mergeFlat(groups, flattener.flatten(state, rowCount), rowCount);
  }

  @Override
  public Vector result(int firstGroup, int count) {
    results.clear();
    for (int group = firstGroup; group < firstGroup + count; group++) {
      appendResult(group, results);
    }
    return results.build();
  }

  @Override
  public final void reset() {
    resize(0);
    resize(capacity);
  }
}
