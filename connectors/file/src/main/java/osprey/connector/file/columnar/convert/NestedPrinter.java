package osprey.connector.file.columnar.convert;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import osprey.connector.file.columnar.schema.Field;
import osprey.connector.file.columnar.schema.FieldType;
import osprey.functions.codec.Codec;
import osprey.functions.codec.Codecs;
import osprey.functions.text.ByteSink;
import osprey.functions.text.Utf8;
import osprey.spi.type.Type;
import osprey.spi.value.Bytes;

/// Prints a file's values as JSON, or as the text that `NestedText` describes.
final class NestedPrinter {
  private final NestedText style;
  private final boolean bracketsUnions;
  private final Map<Type, Codec> codecs = new HashMap<>();
  private final ByteSink out = new ByteSink();

  NestedPrinter(NestedText style, boolean bracketsUnions) {
    this.style = style;
    this.bracketsUnions = bracketsUnions;
  }

  Bytes print(FieldType type, Object value) {
    out.clear();
    append(type, value);
    return Bytes.of(out.toArray());
  }

  private void append(FieldType type, @Nullable Object value) {
    if (value == null) {
      out.put("null");
      return;
    }
    switch (type) {
      case FieldType.Scalar(Type scalar) -> appendScalar(scalar, value);
      case FieldType.ListOf(FieldType element) -> {
        List<?> items = (List<?>) value;
        join('[', items.size(), i -> append(element, items.get(i)), ']');
      }
      case FieldType.MapOf map -> {
        List<?> entries = (List<?>) value;
        join('{', entries.size(), i -> appendEntry(map, (List<?>) entries.get(i)), '}');
      }
      case FieldType.Struct(List<Field> fields) ->
          join('{', fields.size(), i -> appendField(fields.get(i), ((List<?>) value).get(i)), '}');
      case FieldType.Union(List<FieldType> branches) -> {
        FieldType.Branch branch = (FieldType.Branch) value;
        out.put(bracketsUnions ? "[" : "");
        append(branches.get(branch.index()), branch.value());
        out.put(bracketsUnions ? "]" : "");
      }
    }
  }

  private void join(char open, int count, IntConsumer item, char close) {
    out.put(open);
    for (int i = 0; i < count; i++) {
      out.put(i == 0 ? "" : style.itemDelimiter());
      item.accept(i);
    }
    out.put(close);
  }

  private void appendEntry(FieldType.MapOf type, List<?> entry) {
    int start = out.size();
    append(type.key(), entry.getFirst());
    if (style.quoted() && out.array()[start] != '"') {
      String key = new Bytes(out.array(), start, out.size()).toString();
      out.truncate(start);
      appendString(key);
    }
    out.put(style.mapKeyDelimiter());
    append(type.value(), entry.get(1));
  }

  private void appendField(Field field, @Nullable Object value) {
    appendString(field.name());
    out.put(style.fieldNameDelimiter());
    append(field.type(), value);
  }

  private void appendScalar(Type type, Object value) {
    switch (type.kind()) {
      case BOOL -> out.put(value.equals(0L) ? "false" : "true");
      case TEXT, JSON -> appendString(TextConversions.validated(value).toString());
      case BYTEA -> appendString(Base64.getEncoder().encodeToString(((Bytes) value).toArray()));
      default -> {
        Object checked =
            TimeConversions.isMoment(type)
                ? TimeConversions.of(type, type).function().apply(value)
                : value;
        String text = codecs.computeIfAbsent(type, Codecs::of).print(checked);
        // NaN and the infinities are not JSON numbers.
        if (NumberConversions.isNumber(type) && Utf8.isDigit(text.charAt(text.length() - 1))) {
          out.put(text);
        } else {
          appendString(text);
        }
      }
    }
  }

  private void appendString(String text) {
    if (style.quoted()) {
      out.put('"').put(Bytes.of(JsonStringEncoder.getInstance().quoteAsUTF8(text))).put('"');
    } else {
      out.put(text);
    }
  }
}
