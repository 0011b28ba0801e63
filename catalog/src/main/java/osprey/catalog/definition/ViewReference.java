package osprey.catalog.definition;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// What a name in a view's query meant when the view was made.
///
/// @param catalog the external catalog that holds the relation, if one does
/// @param oid of a stored or temporary relation; 0 for one that is found by its name
public record ViewReference(
    List<String> writtenName,
    @Nullable String catalog,
    String schema,
    String name,
    long oid,
    List<SeenColumn> columns) {

  public List<String> path(String currentDatabase) {
    return List.of(catalog == null ? currentDatabase : catalog, schema, name);
  }

  /// A column that the relation had.
  ///
  /// @param used whether the query mentions it
  public record SeenColumn(int number, String name, boolean used) {}

  public boolean uses(long relation, int columnNumber) {
    return oid == relation
        && columns.stream().anyMatch(column -> column.used() && column.number() == columnNumber);
  }
}
