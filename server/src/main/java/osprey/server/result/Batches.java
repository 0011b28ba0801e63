package osprey.server.result;

import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import osprey.executor.Execution;
import osprey.spi.vector.Batch;

/// The batches of a result. Each is borrowed until the next is asked for.
public interface Batches extends AutoCloseable {
  /// Null at the end.
  @Nullable Batch next();

  @Override
  default void close() {}

  static Batches of(Execution execution) {
    return new Batches() {
      @Override
      public @Nullable Batch next() {
        return execution.next();
      }

      @Override
      public void close() {
        execution.close();
      }
    };
  }

  static Batches of(List<Batch> batches) {
    Iterator<Batch> iterator = batches.iterator();
    return () -> iterator.hasNext() ? iterator.next() : null;
  }
}
