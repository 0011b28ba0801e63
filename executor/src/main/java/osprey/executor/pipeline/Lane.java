package osprey.executor.pipeline;

import org.jspecify.annotations.Nullable;
import osprey.spi.vector.Batch;

/// One reader of a pipeline's splits. One thread uses it at a time, though not always the same one.
public interface Lane {
  /// Moves to a split, once the last has ended.
  void start(int split);

  /// The split's next batch, borrowed until the next call, or null at its end.
  ///
  /// A call does a bounded amount of work, so that the caller can check for cancellation. It gives
  /// an empty batch if that work found no rows.
  @Nullable Batch next();
}
