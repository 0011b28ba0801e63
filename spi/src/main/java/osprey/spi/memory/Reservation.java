package osprey.spi.memory;

import org.jspecify.annotations.Nullable;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;

/// One holder's share of the pool.
public final class Reservation implements AutoCloseable {
  private static final int LARGE_SHARE = 4;
  private static final int SPARE_SHARE = 8;

  private final MemoryPool pool;
  private final String purpose;
  private final @Nullable Reservation credit;
  private long bytes;

  Reservation(MemoryPool pool, String purpose, @Nullable Reservation credit) {
    this.credit = credit;
    this.pool = pool;
    this.purpose = purpose;
  }

  /// A new share, which grows out of this one for as long as this one has any bytes.
  public Reservation fund(String newPurpose) {
    return new Reservation(pool, newPurpose, this);
  }

  /// Returns false, with the share unchanged, if the pool cannot give that much.
  public boolean tryResize(long newBytes) {
    return tryResize(newBytes, 0);
  }

  /// @param spare how much of the pool any growth must leave free
  public synchronized boolean tryResize(long newBytes, long spare) {
    long more = newBytes - bytes;
    if (more <= 0) {
      pool.release(-more);
    } else if (!(credit != null ? credit.tryGive(more, spare) : pool.tryAcquire(more, spare))) {
      return false;
    }
    bytes = newBytes;
    return true;
  }

  private synchronized boolean tryGive(long wanted, long spare) {
    if (wanted > bytes && !tryResize(wanted, spare)) {
      return false;
    }
    bytes -= wanted;
    return true;
  }

  /// Fails with 53200 if the pool cannot give that much. A large share must leave some of it free,
  /// so that one which will never fit fails before the small ones do.
  public void resize(long newBytes) {
    boolean isLarge = newBytes > pool.limit() / LARGE_SHARE;
    if (!tryResize(newBytes, isLarge ? pool.limit() / SPARE_SHARE : 0)) {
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
