package osprey.executor.pipeline;

import osprey.spi.vector.Batch;
import osprey.spi.vector.DictionaryVector;
import osprey.spi.vector.LongVector;
import osprey.spi.vector.Selection;
import osprey.spi.vector.Vector;

/// Arrays of row numbers, and the loops that fill them without branching.
public final class RowNumbers {
  private static final int SMALL_BATCH = 32;

  private RowNumbers() {}

  /// Room for a number for each row of a batch.
  public static int[] buffer() {
    return new int[Batch.MAX_ROWS];
  }

  /// The size of a reused array that must hold `rowCount`: small for a tiny query, else a batch's.
  public static int capacityFor(int rowCount) {
    return rowCount <= SMALL_BATCH ? SMALL_BATCH : Batch.MAX_ROWS;
  }

  public static int[] range(int from, int count) {
    int[] rows = new int[count];
    for (int i = 0; i < count; i++) {
      rows[i] = from + i;
    }
    return rows;
  }

  /// Writes the positions whose flag is `wanted`, and returns how many there are.
  public static int where(boolean[] flags, boolean wanted, int count, int[] target) {
    int found = 0;
    for (int row = 0; row < count; row++) {
      target[found] = row;
      found += flags[row] == wanted ? 1 : 0;
    }
    return found;
  }

  /// Writes the rows in which a boolean vector is true, and returns how many there are.
  public static int whereTrue(Vector booleans, int count, int[] target) {
    int found = 0;
    if (booleans instanceof LongVector(long[] values, boolean[] nulls)) {
      for (int row = 0; row < count; row++) {
        target[found] = row;
        found += nulls != null && nulls[row] ? 0 : (int) values[row];
      }
    } else if (booleans instanceof DictionaryVector(LongVector entries, _, int[] ids)) {
      for (int row = 0; row < count; row++) {
        target[found] = row;
        found += entries.isNull(ids[row]) ? 0 : (int) entries.values()[ids[row]];
      }
    } else if (booleans.get(0) instanceof Long constant && constant != 0) {
      System.arraycopy(Selection.all(count).rows(), 0, target, 0, count);
      found = count;
    }
    return found;
  }

  /// Writes the positions of `groups` to `target` in the order of their group, leaving out those
  /// whose group is negative.
  ///
  /// @return where each group starts in `target`, and lastly where they end
  public static int[] groupBy(int[] groups, int groupCount, int[] target) {
    int[] starts = new int[groupCount + 1];
    for (int group : groups) {
      if (group >= 0) {
        starts[group]++;
      }
    }
    for (int group = 1; group <= groupCount; group++) {
      starts[group] += starts[group - 1];
    }
    for (int row = groups.length - 1; row >= 0; row--) {
      if (groups[row] >= 0) {
        target[--starts[groups[row]]] = row;
      }
    }
    return starts;
  }

  /// Sets `target[i]` to `source[positions[i]]`. The target may be `positions`, or it may be
  /// `source` if the positions ascend.
  public static void compose(int[] source, int[] positions, int count, int[] target) {
    for (int i = 0; i < count; i++) {
      target[i] = source[positions[i]];
    }
  }

  /// Removes the items, which are not negative, at some positions, and returns how many are left.
  public static int remove(int[] items, int count, int[] positions, int removed) {
    for (int i = 0; i < removed; i++) {
      items[positions[i]] = -1;
    }
    int left = 0;
    for (int i = 0; i < count; i++) {
      int item = items[i];
      items[left] = item;
      left += ~item >>> (Integer.SIZE - 1);
    }
    return left;
  }
}
