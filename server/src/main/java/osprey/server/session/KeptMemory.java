package osprey.server.session;

import osprey.spi.memory.MemoryPool;
import osprey.spi.memory.Reservation;

/// Counts a session's named statements and portals, so that a client which never closes them fails
/// with 53200 before they fill the heap.
final class KeptMemory implements AutoCloseable {
  /// Room for a driver's cache of statements, whose trees most sessions share.
  private static final long FREE_BYTES = 4 << 20;

  private final Reservation reservation;
  private long bytes;

  KeptMemory(MemoryPool pool) {
    reservation = pool.reserve("a session's prepared statements and cursors");
  }

  void add(long moreBytes) {
    reservation.resize(Math.max(bytes + moreBytes - FREE_BYTES, 0));
    bytes += moreBytes;
  }

  @Override
  public void close() {
    reservation.close();
  }
}
