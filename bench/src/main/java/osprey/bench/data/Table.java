package osprey.bench.data;

import static java.util.stream.Collectors.joining;

import java.util.List;

/// A table's name and columns, with type names that every engine accepts.
public record Table(String name, List<Column> columns) {
  public record Column(String name, String type) {}

  /// The column list of CREATE TABLE, such as `a BIGINT, b VARCHAR`.
  public String columnDefinitions() {
    return columns.stream()
        .map(column -> column.name() + " " + column.type())
        .collect(joining(", "));
  }

  /// The name of the file, where the table is just one.
  public String fileName(Format format) {
    return name + "." + format.label();
  }

  /// One row that depends on every column, to compare two copies of the table.
  public Query checksum() {
    return new Query(
        name + "-checksum",
        columns.stream()
            .map(Table::summary)
            .collect(joining(", ", "SELECT count(*), ", " FROM " + name)));
  }

  private static String summary(Column column) {
    String name = column.name();
    return switch (column.type()) {
      case "VARCHAR" -> "sum(length(%1$s)), max(%1$s)".formatted(name);
      case "DATE" -> "sum(extract(day FROM %1$s)), max(%1$s)".formatted(name);
      default -> "sum(%1$s), max(%1$s)".formatted(name);
    };
  }
}
