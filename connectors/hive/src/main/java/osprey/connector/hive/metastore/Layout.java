package osprey.connector.hive.metastore;

import java.io.Serializable;
import java.util.List;
import java.util.Map;

/// How the files of a table or of one partition are read.
///
/// @param inputFormat a class name, empty if the metastore has none
/// @param serDe a class name, empty if the metastore has none
/// @param columns those in the files, so without the partition keys
/// @param properties the SerDe's and the table's
public record Layout(
    String inputFormat, String serDe, List<HiveColumn> columns, Map<String, String> properties)
    implements Serializable {
  public Layout withColumns(List<HiveColumn> newColumns) {
    return new Layout(inputFormat, serDe, newColumns, properties);
  }

  public boolean isOn(String property) {
    return Boolean.parseBoolean(properties.get(property));
  }
}
