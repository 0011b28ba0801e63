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

  /// This many positions are stored whether or not a word has them, which avoids a branch that
  /// cannot be predicted.
  private static final int UNCONDITIONAL = 12;

  private final RecordSyntax syntax;
  private final byte[] delimiter;
  private final int[] firstSeparators = new int[Batch.MAX_ROWS + ByteMasks.WIDTH + 2];

  /// The closing separators of the fields that hold a line end.
  private final BitSet multilineFields = new BitSet();

  private int[] separators = new int[1024];
  private long[] marks = new long[64];
  private int origin;
  private int rowCount;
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
  int build(byte[] data, int from, int to) {
    RecordScanner scanner = new RecordScanner(syntax);
    LineEnd lineEnd = syntax.lineEnd();
    multilineFields.clear();
    origin = from;
    afterDelimiter = from;
    separators[0] = from - 1;
    int count = 1;
    int rows = 0;
    long allMarks = 0;
    long unusual = 0;
    for (int at = from, word = 0; at < to && rows < Batch.MAX_ROWS; at += ByteMasks.WIDTH, word++) {
      if (count + 2 * ByteMasks.WIDTH > separators.length || word + 1 == marks.length) {
        grow(count, word, (double) (to - from) / (at - from + 1), rows);
      }
      long valid = ByteMasks.first(to - at);
      long lineEnds = lineEnd.mask(data, at) & valid;
      long delimiters = delimiter.length == 0 ? 0 : ByteMasks.equal(data, at, delimiter[0]) & valid;
      long wordMarks = scanner.marks(data, at) & valid;
      unusual |= ByteMasks.below(data, at, 1) & valid;
      long shielded = scanner.shielded(data, at, Math.min(to - at, ByteMasks.WIDTH), wordMarks);
      delimiters &= ~shielded;
      if (delimiter.length > 1) {
        delimiters = wholeDelimiters(data, at, to, delimiters);
      }
      long rowEnds = lineEnds & ~shielded;
      long all = delimiters | rowEnds;
      if (rowEnds != lineEnds) {
        noteMultilineFields(lineEnds & shielded, all, count);
      }
      marks[word] = wordMarks;
      allMarks |= wordMarks;
      rows = addRows(rowEnds, all, count, rows);
      count = addSeparators(all, at, count);
    }
    boolean unterminated = rows < Batch.MAX_ROWS && separators[firstSeparators[rows]] < to - 1;
    if (unterminated) {
      separators[count] = to;
      firstSeparators[++rows] = count;
    }
    endsInQuotes = unterminated && scanner.isQuoted();
    ascii = unusual == 0;
    hasMarks = allMarks != 0;
    rowCount = Math.min(rows, Batch.MAX_ROWS);
    return Math.min(terminator(rowCount - 1) + 1, to);
  }

  private int addRows(long rowEnds, long all, int count, int rows) {
    long left = rowEnds;
    int row = rows;
    do {
      firstSeparators[++row] = count + Long.bitCount(all & (Long.lowestOneBit(left) - 1));
      left &= left - 1;
    } while (left != 0);
    return rows + Long.bitCount(rowEnds);
  }

  private int addSeparators(long all, int at, int count) {
    int[] positions = separators;
    long left = all;
    for (int next = count; left != 0; next += UNCONDITIONAL) {
      for (int i = 0; i < UNCONDITIONAL; i++) {
        positions[next + i] = at + Long.numberOfTrailingZeros(left);
        left &= left - 1;
      }
    }
    return count + Long.bitCount(all);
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

  private void noteMultilineFields(long innerLineEnds, long all, int count) {
    for (long left = innerLineEnds; left != 0; left &= left - 1) {
      multilineFields.set(count + Long.bitCount(all & (Long.lowestOneBit(left) - 1)));
    }
  }

  /// Grows at once to what a whole batch will need, if the rest is like the part seen.
  private void grow(int count, int word, double textRatio, int rows) {
    if (count > MAX_SEPARATORS) {
      throw new OspreyException(
          SqlState.BAD_COPY_FILE_FORMAT,
          "a record has more than %d fields".formatted(MAX_SEPARATORS));
    }
    double factor =
        1.25
            * Math.clamp(
                Math.min(textRatio, Batch.MAX_ROWS / (rows + 1.0)), 1.0, count < 1024 ? 64.0 : 2.0);
    separators =
        Arrays.copyOf(
            separators, Math.max(separators.length, (int) (count * factor) + 4 * ByteMasks.WIDTH));
    marks = Arrays.copyOf(marks, Math.max(marks.length, (int) (word * factor) + 2));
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
