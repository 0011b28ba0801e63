package osprey.executor.key;

import org.jspecify.annotations.Nullable;
import osprey.spi.memory.Reservation;
import osprey.spi.vector.LongVector;
import osprey.spi.vector.RowFlags;

/// A set of integers that lie close together, as a bit for each. It numbers its members in order by
/// counting bits, so it serves as a hash table that is small enough to stay in the cache.
public final class KeyBitmap implements KeyFilter {
  /// A set may take this many bits for each value...
  private static final int BITS_PER_VALUE = 256;

  /// ...or, up to a size that caches hold, this many.
  private static final int CACHED_BITS_PER_VALUE = 1 << 17;

  private static final int CACHED_BITS = 1 << 23;
  private static final int WORD_SHIFT = 6;

  private final long min;

  /// Also the place of a bit that is never set, which stands for all values out of range.
  private final long width;

  private final long[] bits;

  /// How many bits are set in the words before each.
  private final int[] ranks;

  private final int size;

  private KeyBitmap(LongVector values, int count, WordRange range) {
    min = range.min();
    width = range.width();
    bits = new long[(int) (width >>> WORD_SHIFT) + 1];
    for (int row = 0; row < count; row++) {
      if (!values.isNull(row)) {
        long place = values.values()[row] - min;
        bits[(int) (place >>> WORD_SHIFT)] |= 1L << place;
      }
    }
    ranks = new int[bits.length];
    int total = 0;
    for (int word = 0; word < bits.length; word++) {
      ranks[word] = total;
      total += Long.bitCount(bits[word]);
    }
    size = total;
  }

  /// The set of the values that are not NULL, or null if there are none or they are too sparse.
  public static @Nullable KeyBitmap of(LongVector values, int count, Reservation reservation) {
    WordRange range = WordRange.of(values, count);
    long limit =
        Math.max(
            Math.min((long) count * BITS_PER_VALUE, Integer.MAX_VALUE),
            Math.min((long) count * CACHED_BITS_PER_VALUE, CACHED_BITS));
    if (!range.isWithin(limit)) {
      return null;
    }
    reservation.add((range.width() >>> WORD_SHIFT) * (Long.BYTES + Integer.BYTES));
    return new KeyBitmap(values, count, range);
  }

  public int size() {
    return size;
  }

  /// Writes each row's number among the members, or `KeyCursor.ABSENT`.
  public void findAll(LongVector keys, int count, int[] numbers) {
    findPlaces(keys.values(), count, numbers);
    for (int row = 0; row < count; row++) {
      int place = numbers[row];
      long word = bits[place >>> WORD_SHIFT];
      int number = ranks[place >>> WORD_SHIFT] + Long.bitCount(word & ((1L << place) - 1));
      numbers[row] = number | ((int) (word >>> place & 1) - 1);
    }
    boolean[] nulls = keys.nulls();
    for (int row = 0; nulls != null && row < count; row++) {
      numbers[row] = nulls[row] ? KeyCursor.ABSENT : numbers[row];
    }
  }

  @Override
  public int select(long[] words, int count, int[] rows) {
    findPlaces(words, count, rows);
    long[] members = bits;
    for (int row = 0; row < count; row++) {
      int place = rows[row];
      rows[row] = (int) (members[place >>> WORD_SHIFT] >>> place) & 1;
    }
    return RowFlags.toRows(rows, count);
  }

  /// A loop of its own, since the compiler vectorises this and not the look-ups.
  private void findPlaces(long[] values, int count, int[] places) {
    for (int row = 0; row < count; row++) {
      long distance = values[row] - min;
      long outside = (distance | (width - distance)) >> (Long.SIZE - 1);
      places[row] = (int) (distance ^ ((distance ^ width) & outside));
    }
  }
}
