package osprey.planner.ast;

import java.util.List;

/// A dotted name of one or more parts, such as `table`, `schema.table` or `database.schema.table`.
public record QualifiedName(List<String> parts, int position) {
  public QualifiedName {
    parts = List.copyOf(parts);
  }

  public static QualifiedName of(String name, int position) {
    return new QualifiedName(List.of(name), position);
  }

  /// A built-in object that SQL syntax stands for, whatever the search path holds.
  public static QualifiedName builtIn(String name, int position) {
    return new QualifiedName(List.of("pg_catalog", name), position);
  }

  /// The last part.
  public String name() {
    return parts.getLast();
  }

  /// All parts but the last.
  public List<String> qualifier() {
    return parts.subList(0, parts.size() - 1);
  }

  @Override
  public String toString() {
    return String.join(".", parts);
  }
}
