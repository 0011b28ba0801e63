package osprey.executor.key;

import java.util.List;
import osprey.spi.memory.Reservation;
import osprey.spi.type.Type;
import osprey.spi.vector.RowFlags;
import osprey.spi.vector.Vector;

/// A Bloom filter over `KeyHasher`'s hashes that keeps all of a key's bits in one word.
public final class BloomFilter implements KeyFilter {
  private static final int KEYS_PER_WORD = 4;

  private final long[] bits;

  public BloomFilter(Vector values, int count, Type type, Reservation reservation) {
    int wordCount = Integer.highestOneBit(count / KEYS_PER_WORD + 1) * 2;
    reservation.add((long) wordCount * Long.BYTES);
    bits = new long[wordCount];
    for (long hash : new KeyHasher(List.of(type)).hashAll(List.of(values), count)) {
      bits[wordOf(hash)] |= maskOf(hash);
    }
  }

  @Override
  public int select(long[] hashes, int count, int[] rows) {
    for (int row = 0; row < count; row++) {
      rows[row] = 1 - Hashes.isNonZero(maskOf(hashes[row]) & ~bits[wordOf(hashes[row])]);
    }
    return RowFlags.toRows(rows, count);
  }

  private int wordOf(long hash) {
    return (int) (hash >>> Integer.SIZE) & (bits.length - 1);
  }

  private static long maskOf(long hash) {
    return 1L << hash | 1L << (hash >>> 6) | 1L << (hash >>> 12);
  }
}
