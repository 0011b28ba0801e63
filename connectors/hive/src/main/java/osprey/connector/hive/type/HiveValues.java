package osprey.connector.hive.type;

import java.math.RoundingMode;
import java.util.List;
import java.util.function.Function;
import org.apache.hadoop.hive.common.type.Date;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.common.type.Timestamp;
import org.apache.hadoop.hive.common.type.TimestampTZ;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorConverters;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.jspecify.annotations.Nullable;
import osprey.functions.codec.Codec;
import osprey.functions.codec.Codecs;
import osprey.functions.text.Utf8;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.type.Type;
import osprey.spi.value.ArrayValue;
import osprey.spi.value.Bytes;
import osprey.spi.value.Numeric;

/// Boxes the objects of Hive's SerDes as SQL values.
public final class HiveValues {
  private static final int NANOS_PER_MICRO = 1_000;
  private static final long MICROS_PER_SECOND = 1_000_000;

  /// Belongs to one thread. Its results are the caller's to keep.
  public interface Reader {
    @Nullable Object read(@Nullable Object hiveObject);
  }

  private HiveValues() {}

  /// Reads a value as Hive does where a column's type is not that of the stored value: what cannot
  /// be converted is NULL.
  ///
  /// @param type that of `HiveTypes.toSql`, or `text` for a nested value as JSON
  public static Reader converting(ObjectInspector stored, String hiveType, Type type) {
    TypeInfo wanted = parseType(hiveType);
    if (stored.getTypeName().equalsIgnoreCase(wanted.getTypeName())) {
      return of(stored, type);
    }
    ObjectInspector converted =
        TypeInfoUtils.getStandardWritableObjectInspectorFromTypeInfo(wanted);
    if (stored.getCategory() != converted.getCategory()) {
      throw new OspreyException(
          SqlState.DATATYPE_MISMATCH,
          "a stored Hive value of type %s cannot be read as %s"
              .formatted(stored.getTypeName(), hiveType));
    }
    ObjectInspectorConverters.Converter converter =
        ObjectInspectorConverters.getConverter(stored, converted);
    Reader reader = of(converted, type);
    return value -> value == null ? null : reader.read(converter.convert(value));
  }

  /// Reads a `String` as Hive's cast does.
  public static Reader fromString(String hiveType) {
    return converting(
        PrimitiveObjectInspectorFactory.javaStringObjectInspector,
        hiveType,
        HiveTypes.toSql(hiveType));
  }

  public static TypeInfo parseType(String hiveType) {
    try {
      return TypeInfoUtils.getTypeInfoFromTypeString(hiveType);
    } catch (RuntimeException e) {
      throw OspreyException.unsupported("Hive type " + hiveType);
    }
  }

  /// Reads values of the inspector's own type.
  public static Reader of(ObjectInspector inspector, Type type) {
    Function<Object, @Nullable Object> present =
        switch (inspector) {
          case PrimitiveObjectInspector primitive -> scalar(primitive, type);
          case ListObjectInspector list when type.isArray() ->
              array(list, of(list.getListElementObjectInspector(), type.element()));
          default -> json(inspector, type);
        };
    return value -> value == null ? null : present.apply(value);
  }

  private static Function<Object, @Nullable Object> array(
      ListObjectInspector list, Reader element) {
    return value -> {
      List<?> items = list.getList(value);
      return items == null
          ? null
          : ArrayValue.of(items.stream().<@Nullable Object>map(element::read).toList());
    };
  }

  private static Function<Object, @Nullable Object> json(ObjectInspector inspector, Type type) {
    Codec codec = Codecs.of(type);
    return value -> codec.parse(NestedJson.print(value, inspector));
  }

  private static Function<Object, @Nullable Object> scalar(
      PrimitiveObjectInspector inspector, Type type) {
    Function<Object, Object> box =
        switch (type.kind()) {
          case BOOL -> value -> (Boolean) value ? 1L : 0L;
          case INT2, INT4, INT8 -> value -> ((Number) value).longValue();
          case FLOAT4, FLOAT8 -> value -> ((Number) value).doubleValue();
          case NUMERIC ->
              value ->
                  Numeric.of(
                      ((HiveDecimal) value)
                          .bigDecimalValue()
                          .setScale(type.scale(), RoundingMode.HALF_UP));
          case BYTEA -> value -> Bytes.of(((byte[]) value).clone());
          case DATE -> value -> (long) ((Date) value).toEpochDay();
          case TIMESTAMP ->
              value -> micros(((Timestamp) value).toEpochSecond(), ((Timestamp) value).getNanos());
          case TIMESTAMPTZ ->
              value ->
                  micros(((TimestampTZ) value).getEpochSecond(), ((TimestampTZ) value).getNanos());
          default -> value -> text(value.toString());
        };
    return value -> {
      Object javaObject = inspector.getPrimitiveJavaObject(value);
      return javaObject == null ? null : box.apply(javaObject);
    };
  }

  private static long micros(long epochSecond, int nanos) {
    try {
      return Math.addExact(
          Math.multiplyExact(epochSecond, MICROS_PER_SECOND), nanos / NANOS_PER_MICRO);
    } catch (ArithmeticException e) {
      throw new OspreyException(SqlState.DATETIME_FIELD_OVERFLOW, "timestamp out of range", e);
    }
  }

  /// Java has replaced what was not UTF-8, but a zero byte has no place in SQL's text.
  private static Bytes text(String string) {
    Bytes text = Bytes.of(string);
    Utf8.validate(text.data(), text.start(), text.end());
    return text;
  }
}
