package osprey.executor.pipeline;

import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/// Helpers for the threads that meet on one monitor.
final class Monitors {
  private Monitors() {}

  /// Waits on a held monitor. An interrupt is kept for later, because the workers that are awaited
  /// still use the query's readers and memory.
  static void await(Object monitor, BooleanSupplier done) {
    boolean interrupted = false;
    while (!done.getAsBoolean()) {
      try {
        monitor.wait();
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  /// Throws on this thread what another has caught.
  static void rethrow(@Nullable Throwable failure) {
    if (failure instanceof Error error) {
      throw error;
    }
    if (failure != null) {
      throw (RuntimeException) failure;
    }
  }
}
