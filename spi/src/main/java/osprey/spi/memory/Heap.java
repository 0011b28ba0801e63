package osprey.spi.memory;

import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;

/// Guards the heap against the values that functions and parsers make, which the pool counts only
/// after each batch. Java would fail whichever thread allocates next, after stalling them all; this
/// fails the one that grows a large value, while the others still have room.
public final class Heap {
  private static final Runtime JVM = Runtime.getRuntime();
  private static final long SIZE = JVM.maxMemory();

  /// This much fits beside a full pool.
  private static final long MAX_VALUE_BYTES = SIZE / 4;

  /// Less is never refused, so a small query does not fail for a large one.
  public static final long LARGE_BYTES = SIZE / 64;

  /// Above the first mark, garbage is collected to see whether what lives passes the second. The
  /// gap keeps such collections rare.
  private static final long SUSPECT_BYTES = SIZE / 100 * 74;

  private static final long FULL_BYTES = SIZE / 100 * 70;

  /// About what a member of an array, or a node of a tree, takes.
  private static final int ITEM_BYTES = 64;

  private static final int ITEMS_BETWEEN_CHECKS = 1 << 12;

  /// Asking Java how much is used takes a lock.
  private static final long NANOS_BETWEEN_LOOKS = 1_000_000;

  private static volatile long lookedAt = System.nanoTime();
  private static volatile boolean suspect;

  private Heap() {}

  /// The new length of a buffer that holds one value, or one column of a batch. Fails with 53200.
  public static int grow(int length, long needed, int maxLength) {
    long grown = Math.max(needed, Math.min(2L * length, Math.min(maxLength, MAX_VALUE_BYTES)));
    require(grown, grown);
    return (int) grown;
  }

  /// Before a value of this many items is made. Fails with 53200.
  public static void requireItems(long count) {
    require(count * ITEM_BYTES, 0);
  }

  /// As `requireItems`, for a loop to call with each item that it adds.
  public static void countItem(long count) {
    if (count % ITEMS_BETWEEN_CHECKS == 0) {
      requireItems(count);
    }
  }

  /// Whether the heap looked nearly full a moment ago, garbage included. It costs a reading of the
  /// clock.
  public static boolean isSuspect() {
    long now = System.nanoTime();
    if (now - lookedAt > NANOS_BETWEEN_LOOKS) {
      lookedAt = now;
      suspect = used() > SUSPECT_BYTES;
    }
    return suspect;
  }

  /// For one that holds much already, or whose memory outlasts its statement. Fails with 53200 if
  /// the heap is nearly full.
  public static void requireRoom(long moreBytes) {
    if (used() + moreBytes > SUSPECT_BYTES) {
      System.gc();
      if (used() + moreBytes > FULL_BYTES) {
        throw refusal("The server's heap is nearly full.");
      }
    }
  }

  private static void require(long totalBytes, long moreBytes) {
    if (totalBytes > MAX_VALUE_BYTES) {
      throw refusal(
          "A value, or its column in one batch of rows, may take %d bytes."
              .formatted(MAX_VALUE_BYTES));
    }
    if (totalBytes >= LARGE_BYTES) {
      requireRoom(moreBytes);
    }
  }

  private static long used() {
    return JVM.totalMemory() - JVM.freeMemory();
  }

  private static OspreyException refusal(String detail) {
    return new OspreyException(SqlState.OUT_OF_MEMORY, "out of memory")
        .withDetail(detail)
        .withHint("Start the server with a larger --memory.");
  }
}
