package osprey.connector.file.columnar.bytes;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import osprey.spi.vector.Batch;
import osprey.spi.vector.BytesVector;
import osprey.spi.vector.DecimalVector;
import osprey.spi.vector.DictionaryVector;
import osprey.spi.vector.DoubleVector;
import osprey.spi.vector.FlatVector;
import osprey.spi.vector.Gatherer;
import osprey.spi.vector.LongVector;
import osprey.spi.vector.ObjectVector;
import osprey.spi.vector.Vector;
import osprey.spi.vector.WideDecimalVector;

/// The dictionary of a column in one row group. Numbers are looked up at once; text and boxed
/// values stay behind their ids, so that the engine can work on each entry just once.
public final class ColumnDictionary {
  /// About the heap that an entry takes, besides its bytes.
  public static final int BYTES_PER_ENTRY = 24;

  private final int size;
  private final FlatVector entries;
  private final int[] ids = new int[Batch.MAX_ROWS];
  private final Gatherer gatherer = new Gatherer();

  /// The entries and then NULL, made when the first NULL is met and used from then on.
  private @Nullable FlatVector entriesWithNull;

  /// @param entries with a spare slot after the last, and in arrays of their own: they may be kept
  ///   long after the reader's buffers have gone to another
  public ColumnDictionary(FlatVector entries, int size) {
    this.entries = entries;
    this.size = size;
  }

  /// The values of some ids, which it overwrites. The id of a NULL is zero.
  public Vector lookUp(long[] rawIds, int count, boolean @Nullable [] nulls) {
    long overflow = 0;
    for (int i = 0; i < count; i++) {
      overflow |= rawIds[i] | (Math.max(size, 1) - 1 - rawIds[i]);
    }
    DamagedDataException.check(
        overflow >= 0 && (size > 0 || allNull(nulls, count)), "a dictionary id is out of range");
    return switch (entries) {
      case LongVector vector -> new LongVector(replace(rawIds, count, vector.values()), nulls);
      case DecimalVector vector when size > 0 ->
          new DecimalVector(replace(rawIds, count, vector.unscaled()), vector.scale(), nulls);
      case DecimalVector vector -> new DecimalVector(rawIds, vector.scale(), nulls);
      case WideDecimalVector vector -> {
        var taken = (WideDecimalVector) gatherer.takeFlat(vector, narrow(rawIds, count), count);
        yield new WideDecimalVector(taken.high(), taken.low(), taken.scales(), nulls);
      }
      case DoubleVector vector ->
          new DoubleVector(
              ((DoubleVector) gatherer.takeFlat(vector, narrow(rawIds, count), count)).values(),
              nulls);
      case BytesVector _, ObjectVector _ -> coded(narrow(rawIds, count), count, nulls);
    };
  }

  private static boolean allNull(boolean @Nullable [] nulls, int count) {
    return IntStream.range(0, count).allMatch(row -> nulls != null && nulls[row]);
  }

  private static long[] replace(long[] rawIds, int count, long[] values) {
    for (int i = 0; i < count; i++) {
      rawIds[i] = values[(int) rawIds[i]];
    }
    return rawIds;
  }

  private int[] narrow(long[] rawIds, int count) {
    for (int i = 0; i < count; i++) {
      ids[i] = (int) rawIds[i];
    }
    return ids;
  }

  private Vector coded(int[] codes, int count, boolean @Nullable [] nulls) {
    if (nulls != null) {
      if (entriesWithNull == null) {
        boolean[] last = new boolean[size + 1];
        last[size] = true;
        entriesWithNull =
            entries instanceof BytesVector text
                ? new BytesVector(text.data(), text.starts(), text.ends(), last)
                : new ObjectVector(
                    Arrays.copyOf(((ObjectVector) entries).values(), size + 1), last);
      }
      for (int i = 0; i < count; i++) {
        codes[i] = nulls[i] ? size : codes[i];
      }
    }
    return entriesWithNull == null
        ? new DictionaryVector(entries, size, codes)
        : new DictionaryVector(entriesWithNull, size + 1, codes);
  }
}
