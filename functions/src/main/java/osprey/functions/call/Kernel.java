package osprey.functions.call;

import osprey.spi.vector.ConstantVector;
import osprey.spi.vector.FlatVector;
import osprey.spi.vector.LongVector;
import osprey.spi.vector.Vector;

/// Evaluates a scalar call on whole vectors. It belongs to one thread and one statement.
///
/// Arguments may have any shape and any number of rows. Every row is evaluated, so rows that must
/// not raise an error are taken out first.
public interface Kernel {
  /// The result lasts until the next call, and no longer than the arguments. It is flat or
  /// constant.
  Vector apply(Vector[] arguments, int rowCount);

  /// For a boolean call: writes the TRUE rows to `selected`, ascending, and returns their number.
  /// The array has room for `rowCount`.
  default int select(Vector[] arguments, int rowCount, int[] selected) {
    Vector result = apply(arguments, rowCount);
    boolean constant = result instanceof ConstantVector;
    LongVector truth =
        (LongVector) (result instanceof ConstantVector(FlatVector value) ? value : result);
    int count = 0;
    for (int row = 0; row < rowCount; row++) {
      int slot = constant ? 0 : row;
      selected[count] = row;
      count += truth.isNull(slot) ? 0 : (int) truth.values()[slot];
    }
    return count;
  }
}
