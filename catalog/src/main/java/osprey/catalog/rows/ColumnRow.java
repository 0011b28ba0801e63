package osprey.catalog.rows;

import org.jspecify.annotations.Nullable;
import osprey.catalog.builtin.TypeEntry;
import osprey.catalog.definition.ColumnDefinition;

/// A relation's column, as a row of a system table.
public record ColumnRow(RelationRow relation, ColumnDefinition column) {
  public String name() {
    return column.name();
  }

  public int number() {
    return column.number();
  }

  public TypeEntry type() {
    return TypeEntry.of(column.type());
  }

  public @Nullable String defaultSql() {
    ColumnDefinition.DefaultValue value = column.defaultValue();
    return value == null ? null : value.sql();
  }
}
