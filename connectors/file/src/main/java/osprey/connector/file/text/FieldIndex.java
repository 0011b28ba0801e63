package osprey.connector.file.text;

import java.util.Arrays;
import java.util.BitSet;
import osprey.connector.file.records.ByteMasks;
import osprey.connector.file.records.LineEnd;
import osprey.connector.file.records.RecordScanner;
import osprey.connector.file.records.RecordSyntax;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.value.Bytes;
import osprey.spi.vector.Batch;

/// The positions of the delimiters and line ends in a batch of records, found 64 bytes at a time.
///
/// All go in one list, which starts with the position before the first row. So a row's fields lie
/// between consecutive entries, from `firstSeparator(row)` on.
final class FieldIndex {
  private static final int MAX_SEPARATORS = 1 << 24;
  private static final int STRETCH_WORDS = 64;
  private static final int STRETCH_BYTES = STRETCH_WORDS * ByteMasks.WIDTH;

  private final RecordSyntax syntax;
  private final byte[] delimiter;

  private final long[] rowEnds = new long[STRETCH_WORDS];
  private final long[] fieldEnds = new long[STRETCH_WORDS];

  /// The closing separators of the fields that hold a line end.
  private final BitSet multilineFields = new BitSet();

  private int[] firstSeparators = new int[1];
  private int[] separators = new int[1];
  private long[] marks = new long[64];
  private int origin;
  private int rowCount;
  private int separatorCount;
  private int afterDelimiter;
  private boolean ascii;
  private boolean hasMarks;
  private boolean endsInQuotes;

  /// @param delimiter empty if a row is one field
  FieldIndex(RecordSyntax syntax, Bytes delimiter) {
    this.syntax = syntax;
    this.delimiter = delimiter.toArray();
  }

  /// Indexes up to a batch of rows, and returns where the next one starts.
  ///
  /// Each step runs over a stretch of words before the next begins, as several short loops keep
  /// their values in registers where one long loop cannot.
  int build(byte[] data, int from, int to) {
    RecordScanner scanner = new RecordScanner(syntax);
    multilineFields.clear();
    origin = from;
    afterDelimiter = from;
    separators[0] = from - 1;
    separatorCount = 1;
    rowCount = 0;
    ascii = true;
    hasMarks = false;
    for (int at = from; at < to && rowCount < Batch.MAX_ROWS; at += STRETCH_BYTES) {
      int end = Math.min(at + STRETCH_BYTES, to);
      int words = Math.ceilDiv(end - at, ByteMasks.WIDTH);
      makeRoom(at, end, to);
      ascii = ascii && ByteMasks.isAscii(data, at, end);
      findCandidates(data, at, end, words);
      if (findMarks(scanner, data, at, end) || !scanner.isPlain() || delimiter.length > 1) {
        keepStructural(scanner, data, at, end, to);
      }
      addRows(words);
      addSeparators(at, words);
    }
    boolean unterminated =
        rowCount < Batch.MAX_ROWS && separators[firstSeparators[rowCount]] < to - 1;
    if (unterminated) {
      separators[separatorCount] = to;
      firstSeparators[++rowCount] = separatorCount;
    }
    endsInQuotes = unterminated && scanner.isQuoted();
    rowCount = Math.min(rowCount, Batch.MAX_ROWS);
    return Math.min(terminator(rowCount - 1) + 1, to);
  }

  private void findCandidates(byte[] data, int from, int to, int words) {
    LineEnd lineEnd = syntax.lineEnd();
    boolean delimited = delimiter.length > 0;
    int first = delimited ? delimiter[0] : 0;
    for (int word = 0; word < words; word++) {
      int at = from + word * ByteMasks.WIDTH;
      rowEnds[word] = lineEnd.mask(data, at);
      fieldEnds[word] =
          delimited ? rowEnds[word] | ByteMasks.equal(data, at, first) : rowEnds[word];
    }
    long valid = ByteMasks.first(to - from - (words - 1) * ByteMasks.WIDTH);
    rowEnds[words - 1] &= valid;
    fieldEnds[words - 1] &= valid;
  }

  private boolean findMarks(RecordScanner scanner, byte[] data, int from, int to) {
    long any = 0;
    for (int at = from, word = (from - origin) / ByteMasks.WIDTH;
        at < to;
        at += ByteMasks.WIDTH, word++) {
      marks[word] = scanner.marks(data, at);
      any |= marks[word];
    }
    hasMarks |= any != 0;
    return any != 0;
  }

  /// Drops the candidates that are data, or only the start of a longer delimiter.
  private void keepStructural(RecordScanner scanner, byte[] data, int from, int to, int textEnd) {
    int count = separatorCount;
    for (int at = from, word = 0; at < to; at += ByteMasks.WIDTH, word++) {
      long wordMarks = marks[(at - origin) / ByteMasks.WIDTH] & ByteMasks.first(to - at);
      long shielded = scanner.shielded(data, at, Math.min(to - at, ByteMasks.WIDTH), wordMarks);
      long innerLineEnds = rowEnds[word] & shielded;
      rowEnds[word] &= ~shielded;
      fieldEnds[word] &= ~shielded;
      if (delimiter.length > 1) {
        fieldEnds[word] =
            rowEnds[word] | wholeDelimiters(data, at, textEnd, fieldEnds[word] & ~rowEnds[word]);
      }
      for (long left = innerLineEnds; left != 0; left &= left - 1) {
        multilineFields.set(count + countBelowLowest(fieldEnds[word], left));
      }
      count += Long.bitCount(fieldEnds[word]);
    }
  }

  private void addRows(int words) {
    int count = separatorCount;
    int rows = rowCount;
    for (int word = 0; word < words; word++) {
      long left = rowEnds[word];
      // Stored even if the word ends no row, which avoids a branch that cannot be predicted.
      firstSeparators[rows + 1] = count + countBelowLowest(fieldEnds[word], left);
      for (int row = rows + 2; (left &= left - 1) != 0; row++) {
        firstSeparators[row] = count + countBelowLowest(fieldEnds[word], left);
      }
      rows += Long.bitCount(rowEnds[word]);
      count += Long.bitCount(fieldEnds[word]);
    }
    rowCount = rows;
  }

  private void addSeparators(int from, int words) {
    int count = separatorCount;
    for (int word = 0; word < words; word++) {
      count =
          ByteMasks.appendPositions(
              fieldEnds[word], from + word * ByteMasks.WIDTH, separators, count);
    }
    separatorCount = count;
  }

  /// How many bits of a mask lie below the lowest bit of another.
  private static int countBelowLowest(long mask, long other) {
    return Long.bitCount(mask & ~other & (other - 1));
  }

  private long wholeDelimiters(byte[] data, int at, int to, long candidates) {
    long whole = 0;
    for (long left = candidates; left != 0; left &= left - 1) {
      int start = at + Long.numberOfTrailingZeros(left);
      int end = Math.min(start + delimiter.length, to);
      if (start >= afterDelimiter
          && Arrays.equals(data, start, end, delimiter, 0, delimiter.length)) {
        whole |= Long.lowestOneBit(left);
        afterDelimiter = end;
      }
    }
    return whole;
  }

  /// Grows at once to what a whole batch will need, if the rest is like the part seen.
  private void makeRoom(int at, int end, int to) {
    if (rowCount + end - at + 2 > firstSeparators.length) {
      firstSeparators =
          Arrays.copyOf(
              firstSeparators,
              (end < to || at > origin ? Batch.MAX_ROWS + STRETCH_BYTES : end - at) + 2);
    }
    int words = (at - origin + STRETCH_BYTES) / ByteMasks.WIDTH + 1;
    if (words > marks.length) {
      marks = Arrays.copyOf(marks, 2 * words);
    }
    int needed = separatorCount + end - at + 2 * ByteMasks.WIDTH;
    if (needed > separators.length) {
      if (separatorCount > MAX_SEPARATORS) {
        throw new OspreyException(
            SqlState.BAD_COPY_FILE_FORMAT,
            "a record has more than %d fields".formatted(MAX_SEPARATORS));
      }
      double growth =
          Math.min((to - origin) / (at - origin + 1.0), Batch.MAX_ROWS / (rowCount + 1.0));
      separators =
          Arrays.copyOf(
              separators,
              needed
                  + (int)
                      (separatorCount * Math.clamp(1.1 * growth, 1.0, rowCount > 0 ? 128.0 : 1.0)));
    }
  }

  int rowCount() {
    return rowCount;
  }

  int[] separators() {
    return separators;
  }

  int firstSeparator(int row) {
    return firstSeparators[row];
  }

  int fieldCount(int row) {
    return firstSeparators[row + 1] - firstSeparators[row];
  }

  int start(int row) {
    return separators[firstSeparators[row]] + 1;
  }

  /// The last byte of the row's line end, or the end of the text.
  int terminator(int row) {
    return separators[firstSeparators[row + 1]];
  }

  /// How far a field starts after the separator before it.
  int gapBefore(int field) {
    return field == 0 ? 1 : delimiter.length;
  }

  /// The row's next field, from `field` on, that holds a line end, or -1.
  int nextMultilineField(int row, int field) {
    int separator = multilineFields.nextSetBit(firstSeparators[row] + field + 1);
    return separator < 0 || separator > firstSeparators[row + 1]
        ? -1
        : separator - firstSeparators[row] - 1;
  }

  boolean hasMultilineFields() {
    return !multilineFields.isEmpty();
  }

  /// Whether all bytes are from 1 to 127.
  boolean isAscii() {
    return ascii;
  }

  boolean hasMarks() {
    return hasMarks;
  }

  /// Whether the text ended within quotes, in the last row.
  boolean endsInQuotes() {
    return endsInQuotes;
  }

  /// How many quotes and escapes lie in a range.
  int countMarks(int start, int end) {
    int first = start - origin;
    int last = end - origin;
    int count =
        Long.bitCount(marks[last >> 6] & ~(-1L << last))
            - Long.bitCount(marks[first >> 6] & ~(-1L << first));
    for (int word = first >> 6; word < last >> 6; word++) {
      count += Long.bitCount(marks[word]);
    }
    return count;
  }
}
