package osprey.catalog.resolve;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import osprey.catalog.definition.ColumnDefinition;
import osprey.catalog.definition.ViewReference;
import osprey.catalog.definition.ViewReference.SeenColumn;
import osprey.catalog.lookup.Access;
import osprey.catalog.lookup.Relation.Attribute;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.type.Type;

/// A relation's columns as the binder is to see them.
final class Attributes {
  private static final Attribute ROW_IDENTITY =
      new Attribute("row identity", Type.INT8, -1, true, null, true);

  private Attributes() {}

  static List<Attribute> of(List<ColumnDefinition> columns, Access access) {
    List<Attribute> attributes = new ArrayList<>(columns.size() + 1);
    for (ColumnDefinition column : columns) {
      attributes.add(attribute(column, column.name(), false));
    }
    if (access.identifiesRows()) {
      attributes.add(ROW_IDENTITY);
    }
    return attributes;
  }

  /// Under the names that they had when the view was made, with later ones hidden.
  ///
  /// @param byNumber whether the columns keep their numbers; if not, they keep their names
  static List<Attribute> asSeenBy(
      ViewReference reference, List<ColumnDefinition> columns, boolean byNumber) {
    Map<Object, SeenColumn> seen = new HashMap<>();
    reference.columns().forEach(old -> seen.put(byNumber ? old.number() : old.name(), old));
    List<Attribute> attributes = new ArrayList<>();
    List<SeenColumn> stillUsed = new ArrayList<>();
    for (ColumnDefinition column : columns) {
      SeenColumn old = seen.get(byNumber ? column.number() : column.name());
      attributes.add(attribute(column, old == null ? column.name() : old.name(), old == null));
      if (old != null && old.used()) {
        stillUsed.add(old);
      }
    }
    if (!stillUsed.equals(reference.columns().stream().filter(SeenColumn::used).toList())) {
      throw new OspreyException(
              SqlState.UNDEFINED_COLUMN,
              "columns of \"%s\" that a view uses have been dropped or moved"
                  .formatted(reference.name()))
          .withHint("Create the view again.");
    }
    return attributes;
  }

  private static Attribute attribute(ColumnDefinition column, String name, boolean hidden) {
    ColumnDefinition.DefaultValue value = column.defaultValue();
    return new Attribute(
        name,
        column.type(),
        column.number(),
        column.notNull(),
        value == null ? null : value.sql(),
        hidden);
  }
}
