package osprey.executor.key;

import java.util.Arrays;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.vector.Batch;

/// Numbers distinct words from 0, in the order in which they come. It needs no index while they
/// ascend, indexes them directly while they are dense, and hashes them otherwise.
final class WordTable {
  static final int ABSENT = -1;

  private static final int MAX_SIZE = 1 << 29;
  private static final int MIN_SLOTS = 64;

  /// A direct index may have this many slots for each word that it holds...
  private static final int DIRECT_SLOTS_PER_WORD = 8;

  /// ...or, up to a size that caches hold, this many for each row that has been seen.
  private static final int DIRECT_SLOTS_PER_ROW = 128;

  private static final int CACHED_SLOTS = 1 << 20;

  private enum Layout {
    ASCENDING,
    DIRECT,
    HASHED
  }

  private Layout layout = Layout.ASCENDING;
  private long[] words = new long[1];
  private int size;
  private long rowsSeen;

  /// Each holds a number plus one, or zero. When hashed, the bits that no number needs hold more of
  /// the hash, which settles most comparisons without a look at `words`.
  private int[] slots = new int[0];

  /// The word of a direct index's first slot.
  private long base;

  int size() {
    return size;
  }

  /// The words by number. The array is replaced as it grows.
  long[] words() {
    return words;
  }

  boolean holdsAmongLast(int count, long word) {
    boolean found = false;
    for (int number = size - count; number < size; number++) {
      found |= words[number] == word;
    }
    return found;
  }

  boolean isAscending() {
    return layout == Layout.ASCENDING;
  }

  /// Whether the words ascend or lie close together.
  boolean isClustered() {
    return layout != Layout.HASHED;
  }

  WordRange range() {
    return layout == Layout.ASCENDING && size > 0
        ? new WordRange(words[0], words[size - 1])
        : WordRange.of(words, size);
  }

  long retainedBytes() {
    return (long) words.length * Long.BYTES + (long) slots.length * Integer.BYTES;
  }

  /// Writes each word's number, adding the words that are new.
  void putAll(long[] batch, int count, int[] numbers, int[] scratch) {
    if (count == 0) {
      return;
    }
    makeRoom(count);
    rowsSeen += count;
    if (layout == Layout.ASCENDING && continuesAscent(batch, count)) {
      putAscending(batch, count, numbers);
      return;
    }
    boolean fits =
        switch (layout) {
          case ASCENDING -> false;
          case DIRECT -> withinDirectRange(batch, count);
          case HASHED -> (size + count) * 2L <= slots.length;
        };
    if (!fits) {
      rebuild(batch, count);
    }
    if (layout == Layout.DIRECT) {
      putDirect(batch, count, numbers);
    } else {
      putHashed(batch, scratch, guess(batch, count, numbers, scratch), numbers);
    }
  }

  /// Must come between the last `putAll` and a `findAll`.
  void index() {
    if (layout == Layout.ASCENDING) {
      rebuild(words, 0);
    }
  }

  /// Writes each word's number, or `ABSENT`. Many threads may call it at once.
  void findAll(long[] batch, int count, int[] numbers, int[] scratch) {
    int[] table = slots;
    if (layout == Layout.DIRECT) {
      for (int row = 0; row < count; row++) {
        long slot = batch[row] - base;
        numbers[row] = slot >= 0 && slot < table.length ? table[(int) slot] - 1 : ABSENT;
      }
      return;
    }
    for (int row = 0; row < count; row++) {
      scratch[row] = row;
    }
    for (int pending = count, step = 0; pending > 0; step++) {
      pending = probe(batch, scratch, pending, step, numbers);
    }
  }

  /// Looks `step` slots past the first for each of some rows, without branching. It leaves in
  /// `rows` those that met another word there, and returns how many they are.
  private int probe(long[] batch, int[] rows, int count, int step, int[] numbers) {
    int[] table = slots;
    long[] known = words;
    int mask = table.length - 1;
    int left = 0;
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      long hash = hash(batch[row]);
      int entry = table[(firstSlot(hash, mask) + step) & mask];
      int number = candidate(entry, hash, mask);
      numbers[row] = number;
      rows[left] = row;
      left += Hashes.isNonZero(entry) & differs(known, number, batch[row]);
    }
    return left;
  }

  /// The number in a slot, or `ABSENT` if the slot is empty or its part of the hash is another.
  private static int candidate(int entry, long hash, int mask) {
    return (entry & mask & (Hashes.isNonZero((entry ^ (int) hash) & ~mask) - 1)) - 1;
  }

  /// 0 if a candidate is the word's number, and otherwise 1.
  private static int differs(long[] known, int candidate, long word) {
    int absent = candidate >>> (Integer.SIZE - 1);
    return absent | Hashes.isNonZero(known[candidate + absent] ^ word);
  }

  private void makeRoom(int count) {
    if (size + count > MAX_SIZE) {
      throw new OspreyException(
          SqlState.PROGRAM_LIMIT_EXCEEDED, "more than " + MAX_SIZE + " keys to hold in memory");
    }
    if (size + count > words.length) {
      words = Arrays.copyOf(words, Math.max(size + count, words.length * 2));
    }
  }

  private boolean continuesAscent(long[] batch, int count) {
    boolean ascends = size == 0 || batch[0] >= words[size - 1];
    for (int row = 1; row < count && ascends; row++) {
      ascends = batch[row] >= batch[row - 1];
    }
    return ascends;
  }

  private void putAscending(long[] batch, int count, int[] numbers) {
    long[] known = words;
    int last = size - 1;
    long previous = size == 0 ? ~batch[0] : known[last];
    for (int row = 0; row < count; row++) {
      long word = batch[row];
      last += Hashes.isNonZero(word ^ previous);
      known[last] = word;
      numbers[row] = last;
      previous = word;
    }
    size = last + 1;
  }

  private boolean withinDirectRange(long[] batch, int count) {
    long signs = 0;
    long lastSlot = slots.length - 1L;
    for (int row = 0; row < count; row++) {
      long slot = batch[row] - base;
      signs |= slot | (lastSlot - slot);
    }
    return signs >= 0;
  }

  private void putDirect(long[] batch, int count, int[] numbers) {
    int[] table = slots;
    for (int row = 0; row < count; row++) {
      int slot = (int) (batch[row] - base);
      int entry = table[slot];
      if (entry == 0) {
        words[size] = batch[row];
        entry = table[slot] = ++size;
      }
      numbers[row] = entry - 1;
    }
  }

  /// Numbers the words that lie in their first slot, and lists the other rows in `missed`. These
  /// loops do not branch, so the cache misses of many rows overlap.
  private int guess(long[] batch, int count, int[] numbers, int[] missed) {
    int[] table = slots;
    int mask = table.length - 1;
    for (int row = 0; row < count; row++) {
      long hash = hash(batch[row]);
      numbers[row] = candidate(table[firstSlot(hash, mask)], hash, mask);
    }

    long[] known = words;
    int misses = 0;
    for (int row = 0; row < count; row++) {
      missed[misses] = row;
      misses += differs(known, numbers[row], batch[row]);
    }

    return misses;
  }

  private void putHashed(long[] batch, int[] rows, int count, int[] numbers) {
    int[] table = slots;
    int mask = table.length - 1;
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      long word = batch[row];
      long hash = hash(word);
      int slot = locate(word, hash, table);
      int entry = table[slot];
      if (entry == 0) {
        words[size] = word;
        entry = table[slot] = ((int) hash & ~mask) | ++size;
      }
      numbers[row] = (entry & mask) - 1;
    }
  }

  private static long hash(long word) {
    return Hashes.fold(word ^ Hashes.SALT, Hashes.MULTIPLIER);
  }

  private static int firstSlot(long hash, int mask) {
    return (int) (hash >>> Integer.SIZE) & mask;
  }

  /// The slot that holds the word, or the empty one where it belongs.
  private int locate(long word, long hash, int[] table) {
    int mask = table.length - 1;
    int slot = firstSlot(hash, mask);
    while (true) {
      int entry = table[slot];
      if (entry == 0
          || (((entry ^ (int) hash) & ~mask) == 0 && words[(entry & mask) - 1] == word)) {
        return slot;
      }
      slot = (slot + 1) & mask;
    }
  }

  /// Builds an index with room for the batch as well.
  private void rebuild(long[] batch, int count) {
    WordRange range = range().union(WordRange.of(batch, count));
    long directLimit =
        Math.max(
            Math.min((long) size * DIRECT_SLOTS_PER_WORD, MAX_SIZE),
            Math.min(rowsSeen * DIRECT_SLOTS_PER_ROW, CACHED_SLOTS));
    if (range.isWithin(directLimit)) {
      // Headroom on both sides keeps a growing range from rebuilding at every batch.
      long margin = layout == Layout.DIRECT ? range.width() / 2 : range.width() / 64;
      base = range.min() - margin;
      slots = new int[(int) (range.width() + 2 * margin)];
      layout = Layout.DIRECT;
      for (int number = 0; number < size; number++) {
        slots[(int) (words[number] - base)] = number + 1;
      }
      return;
    }
    slots = new int[Math.max(MIN_SLOTS, Integer.highestOneBit((size + count) * 4 - 1))];
    layout = Layout.HASHED;
    int[] displaced = new int[Math.min(size, Batch.MAX_ROWS)];
    for (int from = 0; from < size; from += Batch.MAX_ROWS) {
      insertKnown(from, Math.min(size, from + Batch.MAX_ROWS), displaced);
    }
  }

  /// As in `guess`, the first loop only tries each word's first slot, and does not branch.
  private void insertKnown(int from, int to, int[] displaced) {
    int[] table = slots;
    int mask = table.length - 1;
    int count = 0;
    for (int number = from; number < to; number++) {
      long hash = hash(words[number]);
      int slot = firstSlot(hash, mask);
      int taken = Hashes.isNonZero(table[slot]);
      table[slot] |= (((int) hash & ~mask) | (number + 1)) & (taken - 1);
      displaced[count] = number;
      count += taken;
    }
    for (int i = 0; i < count; i++) {
      long word = words[displaced[i]];
      table[locate(word, hash(word), table)] = ((int) hash(word) & ~mask) | (displaced[i] + 1);
    }
  }
}
