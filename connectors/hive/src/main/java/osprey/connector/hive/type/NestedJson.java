package osprey.connector.hive.type;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.Map;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.MapObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.UnionObjectInspector;
import org.jspecify.annotations.Nullable;
import osprey.spi.error.OspreyException;

/// Prints Hive's nested values as compact JSON. Hive's own printer leaves keys unquoted and binary
/// values raw, which is not JSON.
final class NestedJson {
  private static final JsonFactory JSON = new JsonFactory();

  private NestedJson() {}

  static String print(Object value, ObjectInspector inspector) {
    StringWriter text = new StringWriter();
    try (JsonGenerator out = JSON.createGenerator(text)) {
      write(value, inspector, out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  private static void write(@Nullable Object value, ObjectInspector inspector, JsonGenerator out)
      throws IOException {
    if (value == null) {
      out.writeNull();
      return;
    }
    switch (inspector) {
      case PrimitiveObjectInspector primitive ->
          writeScalar(primitive.getPrimitiveJavaObject(value), primitive, out);
      case ListObjectInspector list -> {
        out.writeStartArray();
        for (Object item : list.getList(value)) {
          write(item, list.getListElementObjectInspector(), out);
        }
        out.writeEndArray();
      }
      case MapObjectInspector map -> {
        out.writeStartObject();
        for (Map.Entry<?, ?> entry : map.getMap(value).entrySet()) {
          out.writeFieldName(key(entry.getKey(), map.getMapKeyObjectInspector()));
          write(entry.getValue(), map.getMapValueObjectInspector(), out);
        }
        out.writeEndObject();
      }
      case StructObjectInspector struct -> {
        out.writeStartObject();
        for (StructField field : struct.getAllStructFieldRefs()) {
          out.writeFieldName(field.getFieldName());
          write(struct.getStructFieldData(value, field), field.getFieldObjectInspector(), out);
        }
        out.writeEndObject();
      }
      case UnionObjectInspector union ->
          write(union.getField(value), union.getObjectInspectors().get(union.getTag(value)), out);
      default -> throw OspreyException.unsupported("Hive type " + inspector.getTypeName());
    }
  }

  private static String key(Object key, ObjectInspector inspector) {
    return inspector instanceof PrimitiveObjectInspector primitive
        ? text(primitive.getPrimitiveJavaObject(key))
        : print(key, inspector);
  }

  private static void writeScalar(
      @Nullable Object value, PrimitiveObjectInspector inspector, JsonGenerator out)
      throws IOException {
    switch (value) {
      case null -> out.writeNull();
      case Boolean flag -> out.writeBoolean(flag);
      case Float number -> out.writeNumber(number);
      case Double number -> out.writeNumber(number);
      case Number number -> out.writeNumber(number.longValue());
      case HiveDecimal number -> out.writeNumber(number.toFormatString(inspector.scale()));
      default -> out.writeString(text(value));
    }
  }

  private static String text(@Nullable Object value) {
    return value instanceof byte[] bytes
        ? Base64.getEncoder().encodeToString(bytes)
        : String.valueOf(value);
  }
}
