package osprey.spi.memory;

import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;

/// One holder's share of the pool.
public final class Reservation implements AutoCloseable {
  private final MemoryPool pool;
  private final String purpose;
  private long bytes;

  Reservation(MemoryPool pool, String purpose) {
    this.pool = pool;
    this.purpose = purpose;
  }

  /// Returns false, with the share unchanged, if the pool cannot give that much.
  public synchronized boolean tryResize(long newBytes) {
    if (newBytes <= bytes) {
      pool.release(bytes - newBytes);
    } else if (!pool.tryAcquire(newBytes - bytes)) {
      return false;
    }
    bytes = newBytes;
    return true;
  }

  /// Fails with 53200 if the pool cannot give that much.
  public void resize(long newBytes) {
    if (!tryResize(newBytes)) {
      throw new OspreyException(SqlState.OUT_OF_MEMORY, "out of memory")
          .withDetail(
              "Needed %d bytes for %s; all queries share %d."
                  .formatted(newBytes, purpose, pool.limit()))
          .withHint("Start the server with a larger --memory.");
    }
  }

  /// Adds to the share, or takes from it, and fails as `resize` does.
  public synchronized void add(long moreBytes) {
    resize(bytes + moreBytes);
  }

  @Override
  public void close() {
    resize(0);
  }
}
