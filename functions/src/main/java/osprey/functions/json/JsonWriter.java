package osprey.functions.json;

import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.function.Consumer;
import osprey.functions.text.ByteSink;
import osprey.spi.value.Bytes;
import osprey.spi.value.Numeric;

/// Writes `jsonb` as text, spaced as PostgreSQL spaces it.
public final class JsonWriter {
  private static final int INDENT = 4;
  private static final String ESCAPED = "\"\\\b\f\n\r\t";
  private static final String ESCAPE_LETTERS = "\"\\bfnrt";

  private final ByteSink out;
  private final boolean pretty;
  private int depth;

  private JsonWriter(ByteSink out, boolean pretty) {
    this.out = out;
    this.pretty = pretty;
  }

  public static void write(Jsonb value, ByteSink out) {
    new JsonWriter(out, false).writeValue(value);
  }

  public static void writeIndented(Jsonb value, ByteSink out) {
    new JsonWriter(out, true).writeValue(value);
  }

  public static void writeString(Bytes text, ByteSink out) {
    out.put('"');
    for (int i = 0; i < text.length(); i++) {
      int next = text.at(i) & 0xff;
      if (next >= ' ' && next != '"' && next != '\\') {
        out.put(next);
      } else if (ESCAPED.indexOf(next) >= 0) {
        out.put('\\').put(ESCAPE_LETTERS.charAt(ESCAPED.indexOf(next)));
      } else {
        out.put('\\').put('u').put(HexFormat.of().toHexDigits((short) next));
      }
    }
    out.put('"');
  }

  private void writeValue(Jsonb value) {
    switch (value) {
      case Jsonb.Nil _ -> out.put("null");
      case Jsonb.Bool(boolean truth) -> out.put(Boolean.toString(truth));
      case Jsonb.Decimal(Numeric number) -> out.put(number.toString());
      case Jsonb.Text(Bytes text) -> writeString(text, out);
      case Jsonb.Array(List<Jsonb> elements) -> writeAll('[', elements, this::writeValue, ']');
      case Jsonb.Document(SortedMap<Bytes, Jsonb> members) ->
          writeAll('{', members.entrySet(), this::writeMember, '}');
    }
  }

  private void writeMember(Map.Entry<Bytes, Jsonb> member) {
    writeString(member.getKey(), out);
    out.put(':').put(' ');
    writeValue(member.getValue());
  }

  private <T> void writeAll(char open, Collection<T> items, Consumer<T> writer, char close) {
    out.put(open);
    depth++;
    boolean first = true;
    for (T item : items) {
      out.put(first ? "" : pretty ? "," : ", ");
      breakLine();
      writer.accept(item);
      first = false;
    }
    depth--;
    breakLine();
    out.put(close);
  }

  private void breakLine() {
    if (pretty) {
      out.put('\n').repeat(' ', (long) INDENT * depth);
    }
  }
}
