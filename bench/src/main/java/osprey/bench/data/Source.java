package osprey.bench.data;

import java.nio.file.Path;
import java.util.List;

/// Some tables of a data set, in one format.
///
/// @param folder holds a folder for each table
/// @param schema where an engine declares them, so that one query text serves every format
public record Source(
    Dataset dataset, Format format, List<Table> tables, Path folder, String schema) {
  public Path directory(Table table) {
    return folder.resolve(table.name());
  }

  public String qualifiedName(Table table) {
    return schema + "." + table.name();
  }

  /// The same tables in another place, whose last name must be a new SQL identifier.
  public Source copyIn(Path place, Format copyFormat) {
    return new Source(dataset, copyFormat, tables, place, place.getFileName().toString());
  }
}
