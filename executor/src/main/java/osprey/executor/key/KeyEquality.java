package osprey.executor.key;

import java.util.function.IntBinaryOperator;
import osprey.spi.type.Kind;
import osprey.spi.type.Type;
import osprey.spi.vector.BytesVector;
import osprey.spi.vector.DecimalVector;
import osprey.spi.vector.FlatVector;
import osprey.spi.vector.LongVector;

/// Compares rows as grouping does, so that NULL equals NULL.
public final class KeyEquality {

  private KeyEquality() {}

  /// For each `i` below `count`, sets `differs[i]` if row `i` of `left` is not row `rightRows[i]`
  /// of `right`, and otherwise leaves it.
  public static void markDifferences(
      Type type, FlatVector left, FlatVector right, int[] rightRows, int count, boolean[] differs) {
    if (left instanceof LongVector a && right instanceof LongVector b) {
      markLongs(a.values(), a, b.values(), b, rightRows, count, differs);
    } else if (left instanceof DecimalVector a
        && right instanceof DecimalVector b
        && a.scale() == b.scale()) {
      markLongs(a.unscaled(), a, b.unscaled(), b, rightRows, count, differs);
    } else if (left instanceof BytesVector a
        && right instanceof BytesVector b
        && type.kind() != Kind.BPCHAR) {
      markStrings(a, b, rightRows, count, differs);
    } else {
      IntBinaryOperator order = ValueOrder.of(type, left, right, false, false);
      for (int i = 0; i < count; i++) {
        differs[i] |= order.applyAsInt(i, rightRows[i]) != 0;
      }
    }
  }

  private static void markLongs(
      long[] leftValues,
      FlatVector left,
      long[] rightValues,
      FlatVector right,
      int[] rightRows,
      int count,
      boolean[] differs) {
    boolean[] leftNulls = left.nulls();
    boolean[] rightNulls = right.nulls();
    for (int i = 0; i < count; i++) {
      int row = rightRows[i];
      boolean leftNull = leftNulls != null && leftNulls[i];
      boolean rightNull = rightNulls != null && rightNulls[row];
      differs[i] |=
          (leftNull || rightNull) ? leftNull != rightNull : leftValues[i] != rightValues[row];
    }
  }

  private static void markStrings(
      BytesVector left, BytesVector right, int[] rightRows, int count, boolean[] differs) {
    ByteStrings.prefetch(right, rightRows, count);

    for (int i = 0; i < count; i++) {
      int row = rightRows[i];
      if (left.isNull(i) || right.isNull(row)) {
        differs[i] |= left.isNull(i) != right.isNull(row);
      } else {
        int start = left.starts()[i];
        int length = left.ends()[i] - start;
        int rightStart = right.starts()[row];
        differs[i] |=
            length != right.ends()[row] - rightStart
                || ByteStrings.difference(left.data(), start, right.data(), rightStart, length)
                    != 0;
      }
    }
  }
}
