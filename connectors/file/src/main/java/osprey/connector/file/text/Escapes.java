package osprey.connector.file.text;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import osprey.connector.file.records.ByteMasks;
import osprey.connector.file.records.LineEnd;
import osprey.connector.file.records.RecordSyntax;
import osprey.functions.text.ByteSink;
import osprey.spi.value.Bytes;

/// Turns a field as it is spelt into its value.
final class Escapes {
  /// The letters that stand for the control characters 8 to 13 in TEXT.
  static final String CONTROL_LETTERS = "btnvfr";

  private Escapes() {}

  static void decode(Dialect dialect, byte[] data, int start, int end, ByteSink out) {
    if (dialect.isCsv()) {
      unquote(data, start, end, dialect.quote(), dialect.escape(), out);
    } else {
      unescape(data, start, end, dialect.escape(), out);
    }
  }

  /// Quotes may open and close anywhere in a field, as in PostgreSQL.
  private static void unquote(
      byte[] data, int start, int end, int quote, int escape, ByteSink out) {
    int size = out.extend(end - start);
    byte[] target = out.array();
    boolean quoted = false;
    for (int at = start; at < end; at++) {
      byte next = data[at];
      if (quoted
          && next == escape
          && at + 1 < end
          && (data[at + 1] == quote || data[at + 1] == escape)) {
        target[size++] = data[++at];
      } else if (next == quote) {
        quoted = !quoted;
      } else {
        target[size++] = next;
      }
    }
    out.truncate(size);
  }

  private static void unescape(byte[] data, int start, int end, int escape, ByteSink out) {
    int at = start;
    while (at < end) {
      byte next = data[at++];
      if (next != escape || escape == RecordSyntax.NONE || at == end) {
        out.put(next);
      } else if (Character.digit(data[at], 8) >= 0) {
        at = putNumber(data, at, Math.min(at + 3, end), 8, out);
      } else if (data[at] == 'x' && at + 1 < end && Character.digit(data[at + 1], 16) >= 0) {
        at = putNumber(data, at + 1, Math.min(at + 3, end), 16, out);
      } else {
        int control = CONTROL_LETTERS.indexOf(data[at]);
        out.put(control < 0 ? data[at] : '\b' + control);
        at++;
      }
    }
  }

  /// Writes the byte that some digits spell, and returns where they end.
  private static int putNumber(byte[] data, int start, int limit, int radix, ByteSink out) {
    int value = 0;
    int at = start;
    for (; at < limit && Character.digit(data[at], radix) >= 0; at++) {
      value = value * radix + Character.digit(data[at], radix);
    }
    out.put(value);
    return at;
  }

  /// The values of one record that has no line end. For headers and hints, not for data.
  static List<String> fields(Dialect dialect, Bytes record) {
    byte[] data = Arrays.copyOf(record.toArray(), record.length() + 2 * ByteMasks.WIDTH);
    // No record holds an unshielded CRLF, whatever ends the lines of its file.
    FieldIndex index =
        new FieldIndex(dialect.syntax().withLineEnd(LineEnd.CRLF), dialect.delimiter());
    if (record.length() == 0) {
      return List.of("");
    }
    index.build(data, 0, record.length());
    List<String> fields = new ArrayList<>();
    for (int field = 0; field < index.fieldCount(0); field++) {
      ByteSink value = new ByteSink();
      decode(
          dialect,
          data,
          index.separators()[field] + index.gapBefore(field),
          index.separators()[field + 1],
          value);
      fields.add(value.toString());
    }
    return fields;
  }
}
