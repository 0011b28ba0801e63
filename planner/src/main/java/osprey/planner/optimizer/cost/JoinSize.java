package osprey.planner.optimizer.cost;

import java.util.List;
import osprey.planner.algebra.JoinKind;

/// Estimates the rows of a join. It takes the side of a key with fewer values to hold all those
/// that the other side uses, as with a foreign key.
public final class JoinSize {
  /// Even an anti join that should drop every row is expected to keep some.
  private static final double MIN_UNMATCHED_SHARE = 0.1;

  public record Key(ColumnProfile left, ColumnProfile right) {}

  private JoinSize() {}

  /// @param residual the share of pairs with equal keys that meet the other conditions
  public static double rows(
      JoinKind kind, double left, double right, List<Key> keys, double residual) {
    double matchesPerRow = right * residual / keyValues(keys);
    return Math.max(
        1,
        switch (kind) {
          case INNER -> left * matchesPerRow;
          case LEFT -> left * Math.max(1, matchesPerRow);
          case FULL -> Math.max(left * Math.max(1, matchesPerRow), right);
          case SINGLE, MARK -> left;
          case SEMI -> left * matchedShare(right * residual, keys);
          case ANTI ->
              left * Math.max(MIN_UNMATCHED_SHARE, 1 - matchedShare(right * residual, keys));
        });
  }

  private static double matchedShare(double rightRows, List<Key> keys) {
    double values = keyValues(keys);
    if (keys.size() == 1) {
      values = Math.max(values, keys.getFirst().right.distinct());
    }
    return Math.min(1, rightRows / values);
  }

  private static double keyValues(List<Key> keys) {
    double values = 1;
    double largest = 1;
    boolean twoTables = true;
    for (Key key : keys) {
      double distinct = Math.min(key.left.distinct(), key.right.distinct());
      values *= distinct;
      largest = Math.max(largest, distinct);
      twoTables &=
          key.left.tableRows() == keys.getFirst().left.tableRows()
              && key.right.tableRows() == keys.getFirst().right.tableRows();
    }
    if (keys.size() > 1 && twoTables) {
      // A table holds no more combinations than rows.
      return Math.max(
          largest,
          Math.min(
              values,
              Math.min(keys.getFirst().left.tableRows(), keys.getFirst().right.tableRows())));
    }
    return values;
  }
}
