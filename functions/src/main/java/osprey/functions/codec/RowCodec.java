package osprey.functions.codec;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import osprey.functions.text.ByteSink;
import osprey.functions.text.Utf8;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.type.Type;
import osprey.spi.value.Bytes;
import osprey.spi.value.RowValue;

final class RowCodec extends ContainerCodec {
  private final List<Codec> fields;

  RowCodec(Type type, List<Codec> fields) {
    super(type);
    this.fields = fields;
  }

  @Override
  public RowValue parse(Bytes literal) {
    requireKnownFields();
    Bytes text = Utf8.strip(literal);
    int end = text.length() - 1;
    if (end < 1 || text.at(0) != '(' || text.at(end) != ')') {
      throw malformed(literal);
    }
    List<@Nullable Object> values = new ArrayList<>();
    int at = 1;
    for (Codec field : fields) {
      if (at > end) {
        throw malformed(literal);
      }
      ByteSink token = new ByteSink();
      int stop = readField(text, at, token);
      values.add(stop == at ? null : field.parse(token.view()));
      at = stop + 1;
    }
    if (at != end + 1) {
      throw malformed(literal);
    }
    return new RowValue(values);
  }

  /// Returns the position of the comma or parenthesis that ends the field.
  private static int readField(Bytes text, int start, ByteSink token) {
    boolean quoted = false;
    int at = start;
    while (quoted || (text.at(at) != ',' && text.at(at) != ')')) {
      byte next = text.at(at++);
      if (at < text.length() && (next == '\\' || (quoted && next == '"' && text.at(at) == '"'))) {
        token.put(text.at(at++));
      } else if (next == '"') {
        quoted = !quoted;
      } else {
        token.put(next);
      }
      if (at == text.length()) {
        throw malformed(text);
      }
    }
    return at;
  }

  @Override
  public void print(Object value, ByteSink out) {
    List<@Nullable Object> values = ((RowValue) value).fields();
    out.put('(');
    for (int i = 0; i < values.size(); i++) {
      out.put(i > 0 ? "," : "");
      Object field = values.get(i);
      if (field != null) {
        Bytes text = textOf(fields.get(i), field);
        if (needsQuotes(text, "(),\"\\")) {
          printQuoted(text, true, out);
        } else {
          out.put(text);
        }
      }
    }
    out.put(')');
  }

  @Override
  RowValue read(ByteBuffer buffer) {
    requireKnownFields();
    if (buffer.getInt() != fields.size()) {
      throw invalidBinary();
    }
    List<@Nullable Object> values = new ArrayList<>();
    for (Codec field : fields) {
      checkMemberType(buffer.getInt(), field.type);
      values.add(readMember(field, buffer));
    }
    return new RowValue(values);
  }

  @Override
  public void send(Object value, ByteSink out) {
    out.putInt(fields.size());
    for (int i = 0; i < fields.size(); i++) {
      sendMember(
          fields.get(i), ((RowValue) value).fields().get(i), out.putInt(fields.get(i).type.oid()));
    }
  }

  private void requireKnownFields() {
    if (fields.isEmpty()) {
      throw OspreyException.unsupported("input of anonymous composite types");
    }
  }

  private static OspreyException malformed(Bytes text) {
    return new OspreyException(
        SqlState.INVALID_TEXT_REPRESENTATION, "malformed record literal: \"%s\"".formatted(text));
  }
}
