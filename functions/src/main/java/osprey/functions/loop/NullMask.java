package osprey.functions.loop;

import org.jspecify.annotations.Nullable;

/// The rows in which any of several vectors is NULL.
public final class NullMask {
  private boolean[] merged = new boolean[0];

  /// Either mask may be null, for none, and `left` may be an earlier result. The result lasts until
  /// the next call.
  public boolean @Nullable [] union(
      boolean @Nullable [] left, boolean @Nullable [] right, int rowCount) {
    if (left == null || right == null) {
      return left == null ? right : left;
    }
    merged = merged.length < rowCount ? new boolean[rowCount] : merged;
    boolean[] target = merged;
    for (int row = 0; row < rowCount; row++) {
      target[row] = left[row] || right[row];
    }
    return target;
  }
}
