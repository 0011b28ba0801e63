package osprey.executor.key;

import java.util.Arrays;
import java.util.List;
import osprey.spi.type.Storage;
import osprey.spi.type.Type;
import osprey.spi.vector.Batch;
import osprey.spi.vector.BytesVector;
import osprey.spi.vector.FlatVector;
import osprey.spi.vector.Gatherer;
import osprey.spi.vector.LongVector;

/// Packs each row of integer and short string keys into one word, which no other key has.
final class KeyPacker {
  /// The word of a NULL that is the only column.
  static final long NULL_WORD = Long.MIN_VALUE;

  private static final int MAX_COLUMNS = 4;

  /// A string's length goes in the lowest bits of its field.
  private static final int LENGTH_BITS = 3;

  private final List<Type> types;
  private final int fieldBits;

  /// The lowest number that a field can hold, which stands for NULL.
  private final long nullField;

  private final Gatherer gatherer = new Gatherer();
  private final long[] codes = new long[Batch.MAX_ROWS];
  private final boolean[] unfit = new boolean[Batch.MAX_ROWS];
  private long[] fields = new long[0];
  private boolean allFit;

  KeyPacker(List<Type> types) {
    this.types = types;
    fieldBits = Long.SIZE / Math.max(1, types.size());
    nullField = -1L << (fieldBits - 1);
  }

  static boolean supports(List<Type> types) {
    return types.size() <= MAX_COLUMNS
        && types.stream()
            .allMatch(t -> t.storage() == Storage.LONG || t.storage() == Storage.BYTES);
  }

  /// The rows' words, borrowed until the next call. That of an unfit row means nothing.
  long[] pack(Batch keys) {
    int rowCount = keys.rowCount();
    if (!allFit) {
      Arrays.fill(unfit, false);
    }
    allFit = true;
    if (types.size() == 1) {
      return fields(0, keys);
    }
    Arrays.fill(codes, 0, rowCount, 0);
    long mask = -1L >>> (Long.SIZE - fieldBits);
    for (int column = 0; column < types.size(); column++) {
      long[] values = fields(column, keys);
      for (int row = 0; row < rowCount; row++) {
        codes[row] = codes[row] << fieldBits | (values[row] & mask);
      }
    }
    return codes;
  }

  /// Whether every row of the last batch fitted its word.
  boolean allFit() {
    return allFit;
  }

  boolean isUnfit(int row) {
    return unfit[row];
  }

  private long[] fields(int column, Batch keys) {
    int rowCount = keys.rowCount();
    FlatVector flat = gatherer.flatten(keys.column(column), rowCount);
    if (flat instanceof LongVector(long[] values, boolean[] nulls)
        && nulls == null
        && allInRange(values, rowCount)) {
      return values;
    }
    fields = fields.length == 0 ? new long[Batch.MAX_ROWS] : fields;
    if (flat instanceof LongVector(long[] values, boolean[] nulls)) {
      for (int row = 0; row < rowCount; row++) {
        boolean isNull = nulls != null && nulls[row];
        fields[row] = isNull ? nullField : values[row];
        if (!isNull && (values[row] <= nullField || values[row] > ~nullField)) {
          reject(row);
        }
      }
    } else {
      packStrings(
          (BytesVector) ByteStrings.comparable(flat, rowCount, types.get(column)), rowCount);
    }
    return fields;
  }

  private boolean allInRange(long[] values, int rowCount) {
    // Any bit above the lower half of the field's range shows in the OR of the magnitudes.
    long magnitudes = 0;
    for (int row = 0; row < rowCount; row++) {
      magnitudes |= values[row] ^ (values[row] >> (Long.SIZE - 1));
    }
    return magnitudes >>> (fieldBits - 2) == 0;
  }

  private void packStrings(BytesVector strings, int rowCount) {
    int maxLength = (fieldBits - 1 - LENGTH_BITS) / Byte.SIZE;
    for (int row = 0; row < rowCount; row++) {
      int start = strings.starts()[row];
      int length = strings.ends()[row] - start;
      if (strings.isNull(row)) {
        fields[row] = nullField;
      } else if (length <= maxLength) {
        fields[row] = ByteStrings.shortWord(strings.data(), start, length) << LENGTH_BITS | length;
      } else {
        reject(row);
      }
    }
  }

  private void reject(int row) {
    unfit[row] = true;
    allFit = false;
  }
}
