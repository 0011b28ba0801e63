package osprey.functions.call;

import org.jspecify.annotations.Nullable;
import osprey.spi.vector.Batch;
import osprey.spi.vector.Vector;

/// Evaluates a set-returning call, lazily. It belongs to one thread and one statement.
public interface SetKernel {
  /// Starts the set for one row of the arguments, which must stay as they are while it is read.
  void open(Vector[] arguments, int row);

  /// The next rows, at least one, or null at the end of the set. The batch is borrowed. It has a
  /// column for each of the signature's output columns, or else one, of the call's result type.
  @Nullable Batch next();
}
