package osprey.catalog.lookup;

import java.util.List;
import org.jspecify.annotations.Nullable;
import osprey.spi.connector.Table;
import osprey.spi.type.Type;

/// A table or view, as one statement sees it.
///
/// @param columns one for each column of the table or of the view's query, in that order
public record Relation(
    long oid,
    String database,
    String schema,
    String name,
    List<Attribute> columns,
    Body body,
    Origin origin) {

  /// A column.
  ///
  /// @param name the name to bind by, which wins over the table's or the query's own
  /// @param number its `attnum`
  /// @param defaultValue the SQL text of its DEFAULT
  /// @param hidden whether no name and no `*` reaches it
  public record Attribute(
      String name,
      Type type,
      int number,
      boolean notNull,
      @Nullable String defaultValue,
      boolean hidden) {}

  public sealed interface Body {}

  /// An ordinary, external, system or Hive table.
  public record Rows(Table table) implements Body {}

  /// A view.
  ///
  /// @param scope gives the names in `sql` the meaning that they had when the view was made,
  ///   whatever has since been renamed, added or put on the search path
  /// @param barrier as in `Form.View`
  public record View(String sql, CatalogView scope, boolean barrier) implements Body {}

  /// How the relation was found, which lets `CatalogView.refresh` find it again.
  public interface Origin {
    List<String> writtenName();
  }

  /// The table of a relation that is not a view.
  public Table table() {
    return ((Rows) body).table();
  }
}
