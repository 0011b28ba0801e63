package osprey.connector.iceberg.schema;

import java.util.List;
import java.util.Optional;
import org.apache.iceberg.mapping.MappedFields;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;
import osprey.connector.file.columnar.schema.Field;
import osprey.connector.file.columnar.schema.FieldType;

/// Finds a table's fields among a file's, by their ids.
public final class FieldIds {
  private FieldIds() {}

  public static Optional<Field> find(List<Field> stored, NestedField wanted) {
    return stored.stream().filter(field -> field.id() == wanted.fieldId()).findFirst();
  }

  /// The fields of a file that was written without ids, with those that their names stand for.
  public static List<Field> assign(List<Field> stored, @Nullable MappedFields mapping) {
    return stored.stream().map(field -> assign(field.name(), field.type(), mapping)).toList();
  }

  private static Field assign(String name, FieldType type, @Nullable MappedFields mapping) {
    Integer id = mapping == null ? null : mapping.id(name);
    if (mapping == null || id == null) {
      return new Field(name, type);
    }
    MappedFields inner = mapping.field(id).nestedMapping();
    FieldType mapped =
        switch (type) {
          case FieldType.Struct(List<Field> fields) -> new FieldType.Struct(assign(fields, inner));
          case FieldType.ListOf(FieldType element) ->
              new FieldType.ListOf(assign("element", element, inner).type());
          case FieldType.MapOf(FieldType key, FieldType value) ->
              new FieldType.MapOf(
                  assign("key", key, inner).type(), assign("value", value, inner).type());
          case FieldType.Scalar _, FieldType.Union _ -> type;
        };
    return new Field(name, mapped, id);
  }
}
