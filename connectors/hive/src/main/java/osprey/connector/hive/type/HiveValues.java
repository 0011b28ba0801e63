package osprey.connector.hive.type;

import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorConverters;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.jspecify.annotations.Nullable;
import osprey.connector.file.columnar.convert.Conversion;
import osprey.connector.file.columnar.convert.Conversions;
import osprey.connector.file.columnar.convert.NestedText;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.session.SessionContext;
import osprey.spi.type.Type;

/// Boxes the objects of Hive's SerDes as SQL values.
public final class HiveValues {

  /// Belongs to one thread. Its results are the caller's to keep.
  public interface Reader {
    @Nullable Object read(@Nullable Object hiveObject);
  }

  private HiveValues() {}

  /// Reads a value as Hive does where a column's type is not that of the stored value: what cannot
  /// be converted is NULL.
  ///
  /// @param type that of `HiveTypes.toSql`, or `text` for a nested value as JSON
  public static Reader converting(
      ObjectInspector stored, String hiveType, Type type, SessionContext session) {
    TypeInfo wanted = parseType(hiveType);
    if (stored.getTypeName().equalsIgnoreCase(wanted.getTypeName())) {
      return of(stored, type, session);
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
    Reader reader = of(converted, type, session);
    return value -> value == null ? null : reader.read(converter.convert(value));
  }

  /// Reads a `String` as Hive's cast does.
  public static Reader fromString(String hiveType, SessionContext session) {
    return converting(
        PrimitiveObjectInspectorFactory.javaStringObjectInspector,
        hiveType,
        HiveTypes.toSql(hiveType),
        session);
  }

  public static TypeInfo parseType(String hiveType) {
    try {
      return TypeInfoUtils.getTypeInfoFromTypeString(hiveType);
    } catch (RuntimeException e) {
      throw OspreyException.unsupported("Hive type " + hiveType);
    }
  }

  /// Reads values of the inspector's own type.
  public static Reader of(ObjectInspector inspector, Type type, SessionContext session) {
    FieldReader field = FieldReader.of(inspector);
    Conversion conversion = new Conversions(NestedText.JSON, true, session).of(field.type(), type);
    return value -> conversion.apply(field.read(value));
  }
}
