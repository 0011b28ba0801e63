package osprey.connector.file.json;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import osprey.functions.codec.Codec;
import osprey.functions.json.JsonWriter;
import osprey.functions.text.ByteSink;
import osprey.functions.text.Utf8;
import osprey.spi.type.Column;
import osprey.spi.type.Kind;
import osprey.spi.type.Type;
import osprey.spi.value.ArrayValue;
import osprey.spi.value.Bytes;
import osprey.spi.vector.Batch;
import osprey.spi.vector.BytesVector;
import osprey.spi.vector.FlatVector;
import osprey.spi.vector.Gatherer;

/// Spells rows as JSON objects, one to a line. It belongs to one file.
final class JsonEncoder {
  private final List<Field> fields = new ArrayList<>();
  private final Bytes separator;
  private final ByteSink out = new ByteSink();
  private final ByteSink text = new ByteSink();
  private boolean hasRows;

  /// @param prefix all that precedes the value: a brace or a comma, and the key
  /// @param codec of the type, or of its elements
  private record Field(Bytes prefix, Type type, Codec codec, Gatherer gatherer) {}

  /// @param inArray whether commas separate the rows
  JsonEncoder(List<Column> columns, Function<Type, Codec> codecs, boolean inArray) {
    this.separator = Bytes.of(inArray ? "," : "");
    for (Column column : columns) {
      ByteSink prefix = new ByteSink().put(fields.isEmpty() ? '{' : ',');
      JsonWriter.writeString(Bytes.of(column.name()), prefix);
      Type type = column.type();
      fields.add(
          new Field(
              prefix.put(':').view(),
              type,
              codecs.apply(type.isArray() ? type.element() : type),
              new Gatherer()));
    }
  }

  /// Good until the next call.
  Bytes encode(Batch batch) {
    FlatVector[] vectors = new FlatVector[fields.size()];
    Arrays.setAll(
        vectors,
        column -> fields.get(column).gatherer().flatten(batch.column(column), batch.rowCount()));
    out.clear();
    for (int row = 0; row < batch.rowCount(); row++) {
      out.put(hasRows ? separator : Bytes.EMPTY);
      hasRows = true;
      for (int column = 0; column < vectors.length; column++) {
        putField(fields.get(column), vectors[column], row);
      }
      out.put('}').put('\n');
    }
    return out.view();
  }

  private void putField(Field field, FlatVector vector, int row) {
    out.put(field.prefix());
    if (vector.isNull(row)) {
      out.put("null");
    } else if (field.type().isArray()) {
      ArrayValue array = (ArrayValue) requireNonNull(vector.get(row));
      putArray(field, array.dimensions(), array.elements().iterator());
    } else if (vector instanceof BytesVector bytes && field.type().kind() != Kind.UUID) {
      putScalar(field.type(), bytes.view(row));
    } else {
      text.clear();
      field.codec().print(vector, row, text);
      putScalar(field.type(), text.view());
    }
  }

  private void putArray(
      Field field, List<ArrayValue.Dimension> dimensions, Iterator<@Nullable Object> elements) {
    out.put('[');
    for (int i = 0; !dimensions.isEmpty() && i < dimensions.getFirst().length(); i++) {
      out.put(i == 0 ? "" : ",");
      if (dimensions.size() > 1) {
        putArray(field, dimensions.subList(1, dimensions.size()), elements);
      } else {
        putElement(field, elements.next());
      }
    }
    out.put(']');
  }

  private void putElement(Field field, @Nullable Object element) {
    Type type = field.type().element();
    if (element == null) {
      out.put("null");
    } else {
      putScalar(
          type,
          type.kind() == Kind.BYTEA ? (Bytes) element : Bytes.of(field.codec().print(element)));
    }
  }

  /// @param value its text, or the bytes of a `bytea`
  private void putScalar(Type type, Bytes value) {
    switch (type.kind()) {
      case BOOL -> out.put(value.at(0) == 't' ? "true" : "false");
      case JSON, JSONB -> JsonSpans.compact(value, out);
      case BYTEA -> out.put('"').put(Base64.getEncoder().encodeToString(value.toArray())).put('"');
      case INT2, INT4, INT8, FLOAT4, FLOAT8, NUMERIC -> {
        // NaN and the infinities are no numbers in JSON.
        if (Utf8.isDigit(value.at(value.length() - 1))) {
          out.put(value);
        } else {
          JsonWriter.writeString(value, out);
        }
      }
      default -> JsonWriter.writeString(value, out);
    }
  }
}
