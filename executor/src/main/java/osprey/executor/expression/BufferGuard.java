package osprey.executor.expression;

import java.util.concurrent.atomic.AtomicInteger;
import osprey.spi.memory.Heap;

/// Each step and each function of a plan has buffers of a batch, which the pool does not count.
/// This fails a plan that has thousands of them once the heap is nearly full. Safe on any thread.
public final class BufferGuard {
  private static final int FEW_OWNERS = 1000;

  private final AtomicInteger owners = new AtomicInteger();

  public void addOwner() {
    owners.incrementAndGet();
    check();
  }

  /// Fails with 53200.
  void check() {
    if (owners.get() > FEW_OWNERS && Heap.isSuspect()) {
      Heap.requireRoom(0);
    }
  }
}
