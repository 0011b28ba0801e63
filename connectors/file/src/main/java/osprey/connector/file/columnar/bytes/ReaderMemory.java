package osprey.connector.file.columnar.bytes;

import java.util.ArrayList;
import java.util.List;
import osprey.spi.memory.MemoryPool;
import osprey.spi.memory.Reservation;

/// What one reader holds of the memory pool. A size that a file claims is reserved here before it
/// is allocated, so that no file can take more than the pool has.
public final class ReaderMemory implements AutoCloseable {
  /// The pool is asked in steps, since it is shared by all threads.
  private static final long STEP = 256 << 10;

  private final Reservation reservation;
  private final List<Scratch> scratches = new ArrayList<>();
  private long used;
  private long reserved;

  public ReaderMemory(MemoryPool pool, String fileName) {
    reservation = pool.reserve("reading " + fileName);
  }

  public void add(long bytes) {
    if (used + bytes > reserved) {
      reservation.resize(used + bytes + STEP);
      reserved = used + bytes + STEP;
    }
    used += bytes;
  }

  /// A buffer that lasts until this is closed.
  public Scratch newScratch() {
    Scratch scratch = new Scratch(this);
    scratches.add(scratch);
    return scratch;
  }

  @Override
  public void close() {
    scratches.forEach(Scratch::release);
    reservation.close();
  }
}
