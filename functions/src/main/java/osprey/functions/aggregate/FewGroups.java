package osprey.functions.aggregate;

/// Adding rows to a handful of totals is slow, since each addition waits for the last one's store.
/// A vectorised pass over the batch for each group is then quicker.
final class FewGroups {
  static final int LIMIT = 6;

  private FewGroups() {}

  /// All ones if two groups are the same, and otherwise zero.
  static int maskIfSame(int group, int other) {
    return ((group ^ other) - 1) >> (Integer.SIZE - 1);
  }
}
