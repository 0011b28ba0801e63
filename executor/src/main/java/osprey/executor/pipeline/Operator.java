package osprey.executor.pipeline;

import org.jspecify.annotations.Nullable;
import osprey.spi.vector.Batch;

/// A step within one lane that turns each batch into one or more.
public interface Operator {
  /// The first batch, which may be empty, for an input that is not.
  Batch process(Batch input);

  /// The next batch for the same input, or null if there is no more.
  default @Nullable Batch more() {
    return null;
  }
}
