package osprey.executor.key;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import osprey.executor.pipeline.RowNumbers;
import osprey.spi.type.Storage;
import osprey.spi.type.Type;
import osprey.spi.vector.Batch;
import osprey.spi.vector.BytesVector;
import osprey.spi.vector.FlatVector;
import osprey.spi.vector.Gatherer;
import osprey.spi.vector.LongVector;

/// Packs each row of integer and short string keys into one word, which no other key has.
final class KeyPacker {
  /// A string is read as a number, with its length in the lowest bits.
  private static final int LENGTH_BITS = 3;

  private static final int MAX_LENGTH = 7;

  /// The number of a string that is too long to be one. No field is wide enough for it.
  private static final long TOO_LONG = Packing.NULL_WORD;

  private final List<Type> types;
  private final Gatherer gatherer = new Gatherer();
  private long[] words = new long[0];
  private long[] stringNumbers = new long[0];

  /// Not zero for each row of the last batch that did not fit, unless all did.
  private long[] overflows = new long[0];

  private boolean allFit;

  KeyPacker(List<Type> types) {
    this.types = types;
  }

  static boolean supports(List<Type> types) {
    return types.stream()
        .allMatch(t -> t.storage() == Storage.LONG || t.storage() == Storage.BYTES);
  }

  /// The rows' words, borrowed until the next call. That of an unfit row means nothing.
  long[] pack(Batch keys, Packing packing) {
    int rowCount = keys.rowCount();
    if (types.size() == 1) {
      return packWhole(numbers(keys, 0), rowCount);
    }
    start(rowCount);
    for (int column = 0; column < types.size(); column++) {
      addField(numbers(keys, column), rowCount, packing.bases()[column], packing.widths()[column]);
    }
    long any = 0;
    for (int row = 0; row < rowCount; row++) {
      any |= overflows[row];
    }
    allFit = any == 0;
    return words;
  }

  /// Whether every row of the last batch fitted its word.
  boolean allFit() {
    return allFit;
  }

  boolean isUnfit(int row) {
    return overflows[row] != 0;
  }

  /// The range of each column's numbers.
  List<WordRange> ranges(Batch keys) {
    List<WordRange> ranges = new ArrayList<>();
    for (int column = 0; column < types.size(); column++) {
      ranges.add(WordRange.of(numbers(keys, column), keys.rowCount()));
    }
    return ranges;
  }

  private void start(int rowCount) {
    if (words.length < rowCount) {
      words = new long[Math.max(rowCount, RowNumbers.capacityFor(rowCount))];
      overflows = new long[words.length];
    }
    Arrays.fill(words, 0, rowCount, 0);
    Arrays.fill(overflows, 0, rowCount, 0);
  }

  private long[] packWhole(LongVector numbers, int rowCount) {
    long[] values = numbers.values();
    allFit = true;
    if (numbers.nulls() == null && WordRange.of(values, rowCount).min() != Packing.NULL_WORD) {
      return values;
    }
    start(rowCount);
    for (int row = 0; row < rowCount; row++) {
      words[row] = numbers.isNull(row) ? Packing.NULL_WORD : values[row];
      if (values[row] == Packing.NULL_WORD && !numbers.isNull(row)) {
        overflows[row] = 1;
        allFit = false;
      }
    }
    return words;
  }

  private void addField(LongVector numbers, int rowCount, long base, int width) {
    long[] values = numbers.values();
    boolean[] nulls = numbers.nulls();
    long[] packed = words;
    long[] excess = overflows;
    if (nulls == null) {
      for (int row = 0; row < rowCount; row++) {
        long distance = values[row] - base;
        packed[row] = packed[row] << width | (distance + 1);
        excess[row] |= (distance | (distance + 1)) >>> width;
      }
      return;
    }
    for (int row = 0; row < rowCount; row++) {
      long present = nulls[row] ? 0 : -1;
      long distance = values[row] - base;
      packed[row] = packed[row] << width | ((distance + 1) & present);
      excess[row] |= ((distance | (distance + 1)) >>> width) & present;
    }
  }

  private LongVector numbers(Batch keys, int column) {
    int rowCount = keys.rowCount();
    FlatVector flat = gatherer.flatten(keys.column(column), rowCount);
    if (!(ByteStrings.comparable(flat, rowCount, types.get(column))
        instanceof BytesVector strings)) {
      return (LongVector) flat;
    }
    if (stringNumbers.length < rowCount) {
      stringNumbers = new long[Math.max(rowCount, RowNumbers.capacityFor(rowCount))];
    }
    for (int row = 0; row < rowCount; row++) {
      int start = strings.starts()[row];
      int length = strings.ends()[row] - start;
      stringNumbers[row] =
          strings.isNull(row) || length > MAX_LENGTH
              ? TOO_LONG
              : ByteStrings.shortWord(strings.data(), start, length) << LENGTH_BITS | length;
    }
    return new LongVector(stringNumbers, strings.nulls());
  }
}
