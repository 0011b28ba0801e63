package osprey.hive.metastore;

import java.util.List;

/// A table as the metastore records it.
///
/// @param kind such as `EXTERNAL_TABLE` or `VIRTUAL_VIEW`
public record TableDefinition(
    String database, String name, String kind, List<HiveColumn> partitionKeys, Folder folder) {
  public Layout layout() {
    return folder.layout();
  }

  public String qualifiedName() {
    return database + "." + name;
  }

  public boolean isTransactional() {
    return layout().isOn("transactional");
  }

  /// Whether rows carry ids, by which later transactions delete them.
  public boolean isFullAcid() {
    return isTransactional()
        && !"insert_only".equalsIgnoreCase(layout().properties().get("transactional_properties"));
  }
}
