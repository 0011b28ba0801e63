package osprey.executor.pipeline;

import osprey.spi.vector.Batch;

/// Takes the batches of one lane. They are borrowed for the call, and never empty.
public interface Sink {
  void accept(int split, Batch batch);
}
