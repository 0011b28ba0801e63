package osprey.connector.file.cache;

import java.util.Arrays;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;
import org.jspecify.annotations.Nullable;
import osprey.spi.vector.Batch;
import osprey.spi.vector.Selection;

/// Up to a batch of integers, held as offsets from the least in as few bits as they need. Reading
/// cached data is bound by memory, so fewer bits are faster.
///
/// The words form rows as wide as a vector register. The lowest bits of a row's words hold one
/// register of consecutive values, the next bits the next register, and so on. So one loop of
/// shifts and masks unpacks any width.
final class PackedLongs {
  private static final VectorSpecies<Long> SPECIES = LongVector.SPECIES_PREFERRED;
  private static final int LANES = SPECIES.length();

  /// Room for a batch, and for the rest of its last row of words.
  static final int BUFFER_LENGTH = Batch.MAX_ROWS + Long.SIZE * LANES;

  /// With more than one row in this many selected, unpacking all of them is quicker.
  private static final int SPARSE_GAP = 32;

  private static final int RECIPROCAL_SHIFT = 20;
  private static final int WORDS_PER_CACHE_LINE = 8;

  private final long min;
  private final long max;
  private final int width;
  private final int valuesPerWord;

  /// The values themselves, if a word holds just one.
  private final long[] words;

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
    width = Long.SIZE - Long.numberOfLeadingZeros((max - min) | 1);
    valuesPerWord = Long.SIZE / width;
    words = valuesPerWord == 1 ? Arrays.copyOf(values, count) : pack(values, count, min, width);
  }

  long min() {
    return min;
  }

  long max() {
    return max;
  }

  long retainedBytes() {
    return (long) words.length * Long.BYTES;
  }

  /// Loads a word of each cache line. The result means nothing, but must be kept for them to
  /// happen.
  long touch() {
    long sum = 0;
    for (int word = 0; word < words.length; word += WORDS_PER_CACHE_LINE) {
      sum += words[word];
    }
    return sum;
  }

  /// The selected values, in `buffer` or in an array that must not be changed.
  ///
  /// @param selection at least one row
  /// @param buffer of `BUFFER_LENGTH`
  long[] read(Selection selection, long[] buffer) {
    int[] rows = selection.rows();
    int count = selection.count();
    int end = rows[count - 1] + 1;
    if (valuesPerWord > 1 && count * SPARSE_GAP < end) {
      pick(rows, count, buffer);
      return buffer;
    }
    long[] all = valuesPerWord == 1 ? words : unpack(end, buffer);
    if (count == end) {
      return all;
    }
    for (int i = 0; i < count; i++) {
      buffer[i] = all[rows[i]];
    }
    return buffer;
  }

  private static long[] pack(long[] values, int count, long min, int width) {
    int valuesPerWord = Long.SIZE / width;
    long[] words = new long[Math.ceilDiv(count, valuesPerWord * LANES) * LANES];
    long mask = (1L << width) - 1;
    for (int row = 0, word = 0; row < count; word += LANES) {
      for (int shift = 0; shift <= Long.SIZE - width && row < count; shift += width, row += LANES) {
        for (int lane = 0; lane < LANES && row + lane < count; lane++) {
          words[word + lane] |= ((values[row + lane] - min) & mask) << shift;
        }
      }
    }
    return words;
  }

  private long[] unpack(int count, long[] target) {
    LongVector mask = LongVector.broadcast(SPECIES, (1L << width) - 1);
    LongVector base = LongVector.broadcast(SPECIES, min);
    LongVector step = LongVector.broadcast(SPECIES, width);
    for (int row = 0, word = 0; row < count; word += LANES) {
      LongVector bits = LongVector.fromArray(SPECIES, words, word);
      for (int part = 0; part < valuesPerWord; part++, row += LANES) {
        bits.and(mask).add(base).intoArray(target, row);
        bits = bits.lanewise(VectorOperators.LSHR, step);
      }
    }
    return target;
  }

  private void pick(int[] rows, int count, long[] target) {
    long mask = (1L << width) - 1;
    // Multiplying by this divides the small numbers below exactly, and faster.
    long reciprocal = (1L << RECIPROCAL_SHIFT) / valuesPerWord + 1;
    for (int i = 0; i < count; i++) {
      int register = rows[i] / LANES;
      int wordRow = (int) ((register * reciprocal) >>> RECIPROCAL_SHIFT);
      long word = words[wordRow * LANES + rows[i] % LANES];
      target[i] = min + ((word >>> ((register - wordRow * valuesPerWord) * width)) & mask);
    }
  }
}
