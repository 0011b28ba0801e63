package osprey.connector.file.text;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import osprey.connector.file.records.FieldSlices;
import osprey.connector.file.records.LineEnd;
import osprey.connector.file.records.RecordDecoder;
import osprey.connector.file.records.RecordSyntax;
import osprey.connector.file.records.Records;
import osprey.connector.file.records.TypeGuess;
import osprey.connector.file.records.ValueParser;
import osprey.connector.file.text.TextTable.Rules;
import osprey.functions.text.Utf8;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.type.Kind;
import osprey.spi.type.Storage;
import osprey.spi.type.Type;
import osprey.spi.value.Bytes;
import osprey.spi.vector.BytesVector;
import osprey.spi.vector.ConstantVector;
import osprey.spi.vector.Selection;
import osprey.spi.vector.Vector;

/// Decodes TEXT and CSV. Indexing finds every field and checks their number; nothing else is done
/// for a value until it is asked for.
final class DelimitedDecoder implements RecordDecoder {
  private final TextTable table;
  private final Dialect dialect;
  private final FieldMap map;
  private final int fieldCount;
  private final FieldIndex index;
  private final @Nullable ColumnDecoder[] columns;

  /// Each record's row in the index, which also counts empty lines.
  private int[] rows = new int[0];

  private byte[] data = new byte[0];
  private Records records = new Records();
  private boolean hasShortRecords;
  private boolean sawEndMarker;

  DelimitedDecoder(TextTable table, RecordSyntax syntax, FieldMap map) {
    this.table = table;
    this.dialect = table.dialect();
    this.map = map;
    this.fieldCount = map.names().size();
    this.index = new FieldIndex(syntax, dialect.delimiter());
    this.columns = new ColumnDecoder[table.columns().size()];
  }

  @Override
  public int index(byte[] text, int from, int to, Records target) {
    data = text;
    records = target;
    hasShortRecords = false;
    int next = sawEndMarker ? to : index.build(text, from, to);
    rows = rows.length < index.rowCount() ? new int[Records.capacityFor(index.rowCount())] : rows;
    boolean isCopy = table.rules() == Rules.COPY;
    boolean mayBePlain =
        !isCopy
            && !index.hasMultilineFields()
            && !index.endsInQuotes()
            && (dialect.isCsv() || !index.hasMarks());
    for (int row = mayBePlain ? addCompleteRows() : 0;
        row < index.rowCount() && !sawEndMarker;
        row++) {
      int start = index.start(row);
      int end = dataEnd(start, index.terminator(row));
      boolean complete = index.fieldCount(row) == fieldCount;
      if (isCopy && end - start == 2 && text[start] == '\\' && text[start + 1] == '.') {
        sawEndMarker = true;
      } else if (complete || isCopy || !isBlank(row, start, end)) {
        int record = target.add(start, end);
        rows[record] = row;
        if (index.endsInQuotes() && row == index.rowCount() - 1) {
          target.failEachLine(record, -1, badFormat("unterminated CSV quoted field"));
        }
        if (index.hasMultilineFields() && dialect.isCsv() && !isCopy) {
          checkQuotesOpenFields(record);
        }
        if (!complete) {
          checkFieldCount(record);
        }
      }
    }
    return next;
  }

  /// Adds rows until one has too few or too many fields, and returns how many it added.
  private int addCompleteRows() {
    int[] separators = index.separators();
    int count = 0;
    while (count < index.rowCount()
        && index.firstSeparator(count + 1) == (count + 1) * fieldCount) {
      count++;
    }
    System.arraycopy(Selection.all(count).rows(), 0, rows, 0, count);
    records.addLines(data, separators, fieldCount, count);
    return count;
  }

  /// A CR before the line's LF is dropped, unless it is escaped.
  private int dataEnd(int start, int terminator) {
    int end = LineEnd.dataEnd(data, start, terminator);
    if (end == terminator || dialect.isCsv() || !index.hasMarks()) {
      return end;
    }
    int escapes = 0;
    while (end - escapes > start && data[end - escapes - 1] == dialect.escape()) {
      escapes++;
    }
    return end + escapes % 2;
  }

  private boolean isBlank(int row, int start, int end) {
    return index.fieldCount(row) == 1 && Utf8.strip(new Bytes(data, start, end)).length() == 0;
  }

  /// A stray quote, as in `5" pipe`, would silently join its row to the next row that has one.
  private void checkQuotesOpenFields(int record) {
    int row = rows[record];
    for (int field = index.nextMultilineField(row, 0);
        field >= 0;
        field = index.nextMultilineField(row, field + 1)) {
      int start = index.separators()[index.firstSeparator(row) + field] + index.gapBefore(field);
      while (data[start] == ' ') {
        start++;
      }
      if (data[start] != dialect.quote()) {
        records.failEachLine(
            record,
            map.fields().indexOf(field),
            badFormat("a quote within an unquoted field is not closed on its line"));
      }
    }
  }

  private void checkFieldCount(int record) {
    int row = rows[record];
    int count = index.fieldCount(row);
    int lastStart =
        index.separators()[index.firstSeparator(row) + count - 1] + index.gapBefore(count - 1);
    if (count > fieldCount) {
      records.fail(record, -1, badFormat("extra data after last expected column"));
    } else if (dialect.fillMissingFields() && lastStart < records.end(record)) {
      hasShortRecords = true;
    } else {
      records.fail(
          record,
          -1,
          badFormat("missing data for column \"%s\"".formatted(map.names().get(count))));
    }
  }

  @Override
  public Vector read(int column, Selection selected, Failures failures) {
    int field = map.fields().get(column);
    if (field < 0) {
      return ConstantVector.of(table.columns().get(column).type(), null);
    }
    ColumnDecoder decoder = columns[column];
    if (decoder == null) {
      decoder = new ColumnDecoder(column, field);
      columns[column] = decoder;
    }
    return decoder.read(selected.rows(), selected.count(), failures);
  }

  @Override
  public void explain(OspreyException error, int record, int column, long line) {
    if (table.rules() != Rules.COPY) {
      new Diagnosis(table, map, new Bytes(data, records.start(record), records.end(record)))
          .hint(error, column, line)
          .ifPresent(error::withHint);
    }
  }

  private static OspreyException badFormat(String message) {
    return new OspreyException(SqlState.BAD_COPY_FILE_FORMAT, message);
  }

  private final class ColumnDecoder {
    private final int field;
    private final FieldSlices slices = new FieldSlices();
    private final ValueParser parser;
    private final boolean bareMarkerIsNull;
    private final boolean quotedMarkerIsNull;
    private final boolean guardsZeros;

    ColumnDecoder(int column, int field) {
      Type type = table.columns().get(column).type();
      this.field = field;
      this.parser = new ValueParser(type, table.codecs().apply(type));
      this.bareMarkerIsNull = !dialect.forceNotNull().contains(column);
      // Programs that quote every field write "" for a missing number, which has no other reading.
      boolean hasNoEmptyValue =
          type.storage() != Storage.BYTES || type.kind() == Kind.UUID || type.kind() == Kind.JSON;
      this.quotedMarkerIsNull =
          dialect.forceNull().contains(column)
              || (table.rules() != Rules.COPY && hasNoEmptyValue && dialect.isCsv());
      this.guardsZeros = table.rules() == Rules.INFERRED_FILE && type.kind().category() == 'N';
    }

    Vector read(int[] selected, int count, Failures failures) {
      slices.reset(count);
      boolean isRegular =
          records.count() == index.rowCount() && records.faults().isEmpty() && !hasShortRecords;
      boolean mayHaveNulls = true;
      if (isRegular && field < fieldCount - 1) {
        mayHaveNulls = locateByStride(selected, count);
      } else {
        locate(selected, count);
      }
      if (bareMarkerIsNull && mayHaveNulls) {
        findNulls(data, count);
      }
      BytesVector text = index.hasMarks() ? decode(count) : slices.view(data);
      if (guardsZeros) {
        TypeGuess.checkNumbers(text, count, failures);
      }
      // An escape in TEXT can spell any byte.
      return parser.parse(
          text, count, index.isAscii() && (dialect.isCsv() || !slices.needsRewrite()), failures);
    }

    /// For rows that all have the same fields. Tells whether any value is as long as the NULL
    /// marker.
    private boolean locateByStride(int[] selected, int count) {
      int[] separators = index.separators();
      int[] starts = slices.starts();
      int[] ends = slices.ends();
      int gap = index.gapBefore(field);
      int nullLength = dialect.nullText().length();
      int matches = 0;
      for (int i = 0; i < count; i++) {
        int before = selected[i] * fieldCount + field;
        int start = separators[before] + gap;
        int end = separators[before + 1];
        starts[i] = start;
        ends[i] = end;
        matches |= ((end - start) ^ nullLength) - 1;
      }
      return matches < 0;
    }

    private void locate(int[] selected, int count) {
      int[] separators = index.separators();
      int[] starts = slices.starts();
      int[] ends = slices.ends();
      int gap = index.gapBefore(field);
      boolean mayEndRecord = hasShortRecords || field == fieldCount - 1;
      for (int i = 0; i < count; i++) {
        int record = selected[i];
        int before = index.firstSeparator(rows[record]) + field;
        if (hasShortRecords && field >= index.fieldCount(rows[record])) {
          slices.setNull(i);
        } else {
          starts[i] = separators[before] + gap;
          ends[i] =
              mayEndRecord
                  ? Math.min(separators[before + 1], records.end(record))
                  : separators[before + 1];
        }
      }
    }

    private void findNulls(byte[] text, int count) {
      int[] starts = slices.starts();
      int[] ends = slices.ends();
      int length = dialect.nullText().length();
      for (int i = 0; i < count; i++) {
        if (ends[i] - starts[i] == length && isNullMarker(text, starts[i], ends[i])) {
          slices.setNull(i);
        }
      }
    }

    private boolean isNullMarker(byte[] text, int start, int end) {
      Bytes marker = dialect.nullText();
      return Arrays.equals(text, start, end, marker.data(), marker.start(), marker.end());
    }

    private BytesVector decode(int count) {
      int[] starts = slices.starts();
      int[] ends = slices.ends();
      for (int i = 0; i < count; i++) {
        int marks = slices.isNull(i) ? 0 : index.countMarks(starts[i], ends[i]);
        if (marks == 2
            && dialect.isCsv()
            && data[starts[i]] == dialect.quote()
            && data[ends[i] - 1] == dialect.quote()) {
          starts[i]++;
          ends[i]--;
          if (quotedMarkerIsNull && isNullMarker(data, starts[i], ends[i])) {
            slices.setNull(i);
          }
        } else if (marks > 0) {
          slices.markForRewrite(i);
        }
      }
      return slices.rewrite(
          data,
          count,
          (_, text, start, end, out) -> Escapes.decode(dialect, text, start, end, out));
    }
  }
}
