package osprey.connector.file.cache;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import osprey.spi.vector.Batch;
import osprey.spi.vector.Selection;

/// Up to a batch of integers, held as offsets of 8, 16 or 32 bits from the least.
///
/// The words are cut lengthwise into lanes, and each lane holds consecutive values. So one loop,
/// which the JIT turns into vector instructions, widens them whatever their width.
final class PackedLongs {
  private static final int LOG_BATCH = Integer.numberOfTrailingZeros(Batch.MAX_ROWS);
  private static final int LOG_WORD = Integer.numberOfTrailingZeros(Integer.SIZE);

  private final long min;
  private final long max;
  private final int logWidth;
  private final int logLaneLength;
  private final int mask;
  private final int[] words;

  /// The values themselves, if they lie too far apart.
  private final long @Nullable [] wide;

  PackedLongs(long[] values, boolean @Nullable [] nulls, int count) {
    long least = Long.MAX_VALUE;
    long greatest = Long.MIN_VALUE;
    for (int row = 0; row < count; row++) {
      if (nulls == null || !nulls[row]) {
        least = Math.min(least, values[row]);
        greatest = Math.max(greatest, values[row]);
      }
    }
    min = least > greatest ? 0 : least;
    max = least > greatest ? 0 : greatest;
    int bits = Long.SIZE - Long.numberOfLeadingZeros(max - min);
    logWidth = bits <= Byte.SIZE ? 3 : bits <= Short.SIZE ? 4 : LOG_WORD;
    logLaneLength = LOG_BATCH - LOG_WORD + logWidth;
    mask = logWidth == LOG_WORD ? Integer.MAX_VALUE : (1 << (1 << logWidth)) - 1;
    wide = bits < Integer.SIZE ? null : Arrays.copyOf(values, count);
    words = new int[wide == null ? Math.min(count, 1 << logLaneLength) : 0];
    for (int from = 0, shift = 0; wide == null && from < count; from += words.length) {
      pack(values, from, Math.min(words.length, count - from), shift);
      shift += 1 << logWidth;
    }
  }

  long min() {
    return min;
  }

  long max() {
    return max;
  }

  long retainedBytes() {
    return wide == null ? (long) words.length * Integer.BYTES : (long) wide.length * Long.BYTES;
  }

  /// The selected values, in `buffer` or in an array that must not be changed.
  long[] read(Selection selection, long[] buffer) {
    int count = selection.count();
    if (selection.isPrefix()) {
      if (wide != null) {
        return wide;
      }
      for (int from = 0, shift = 0; from < count; from += words.length, shift += 1 << logWidth) {
        widen(words, Math.min(words.length, count - from), shift, mask, min, buffer, from);
      }
    } else if (wide != null) {
      int[] rows = selection.rows();
      for (int i = 0; i < count; i++) {
        buffer[i] = wide[rows[i]];
      }
    } else {
      gather(selection.rows(), count, buffer);
    }
    return buffer;
  }

  private void pack(long[] values, int from, int count, int shift) {
    for (int i = 0; i < count; i++) {
      words[i] |= ((int) (values[from + i] - min) & mask) << shift;
    }
  }

  private static void widen(
      int[] words, int count, int shift, int mask, long base, long[] target, int offset) {
    for (int i = 0; i < count; i++) {
      target[offset + i] = base + (words[i] >>> shift & mask);
    }
  }

  private void gather(int[] rows, int count, long[] target) {
    int laneMask = (1 << logLaneLength) - 1;
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      target[i] = min + (words[row & laneMask] >>> (row >>> logLaneLength << logWidth) & mask);
    }
  }
}
