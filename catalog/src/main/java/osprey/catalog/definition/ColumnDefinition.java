package osprey.catalog.definition;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import osprey.spi.type.Column;
import osprey.spi.type.Type;

/// A column of a relation.
///
/// @param number its `attnum`, or 0 until it joins a relation
/// @param options those of a foreign table's column
public record ColumnDefinition(
    int number,
    String name,
    Type type,
    boolean notNull,
    @Nullable DefaultValue defaultValue,
    @Nullable String comment,
    Map<String, String> options) {

  public record DefaultValue(long oid, String sql) {}

  public static ColumnDefinition of(Column column) {
    return new ColumnDefinition(0, column.name(), column.type(), false, null, null, Map.of());
  }

  public ColumnDefinition numbered(int newNumber) {
    return new ColumnDefinition(newNumber, name, type, notNull, defaultValue, comment, options);
  }

  public ColumnDefinition withName(String newName) {
    return new ColumnDefinition(number, newName, type, notNull, defaultValue, comment, options);
  }

  public ColumnDefinition withNotNull(boolean required) {
    return new ColumnDefinition(number, name, type, required, defaultValue, comment, options);
  }

  public ColumnDefinition withDefault(@Nullable DefaultValue value) {
    return new ColumnDefinition(number, name, type, notNull, value, comment, options);
  }

  public ColumnDefinition withComment(@Nullable String text) {
    return new ColumnDefinition(number, name, type, notNull, defaultValue, text, options);
  }

  public ColumnDefinition withOptions(Map<String, String> newOptions) {
    return new ColumnDefinition(number, name, type, notNull, defaultValue, comment, newOptions);
  }
}
