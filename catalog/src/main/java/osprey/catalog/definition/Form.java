package osprey.catalog.definition;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import osprey.spi.connector.Table;

/// Where a relation's rows come from.
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
@JsonSubTypes({
  @JsonSubTypes.Type(name = "ordinary", value = Form.Ordinary.class),
  @JsonSubTypes.Type(name = "view", value = Form.View.class),
  @JsonSubTypes.Type(name = "external", value = Form.External.class),
  @JsonSubTypes.Type(name = "foreign", value = Form.Foreign.class)
})
public sealed interface Form {
  enum OnCommit {
    PRESERVE_ROWS,
    DELETE_ROWS,
    DROP
  }

  record Ordinary(OnCommit onCommit) implements Form {}

  /// @param barrier whether no condition of a reader's may see a row that the query leaves out
  /// @param invoker whether the query runs with the reader's rights in place of the owner's
  record View(String sql, List<ViewReference> references, boolean barrier, boolean invoker)
      implements Form {
    public static final String BARRIER = "security_barrier";
    public static final String INVOKER = "security_invoker";

    /// As `pg_class.reloptions`.
    public List<String> options() {
      return Stream.of(barrier ? BARRIER : null, invoker ? INVOKER : null)
          .filter(Objects::nonNull)
          .map(name -> name + "=true")
          .toList();
    }

    /// @param changes by the names above
    public View with(Map<String, Boolean> changes) {
      return new View(
          sql,
          references,
          changes.getOrDefault(BARRIER, barrier),
          changes.getOrDefault(INVOKER, invoker));
    }
  }

  /// The components mean what `ExternalDefinition`'s do.
  record External(
      boolean infersColumns,
      boolean writable,
      List<String> locations,
      String format,
      Map<String, String> formatOptions,
      Map<String, String> options,
      @Nullable String encoding,
      @Nullable Rejects rejects)
      implements Form {}

  /// A reject limit.
  ///
  /// @param errorTable the oid of the table of LOG ERRORS INTO, or 0
  record Rejects(int limit, boolean percent, Log log, long errorTable) {}

  /// Where rejected rows go.
  enum Log {
    NOWHERE,
    TABLE_LOG,
    PERSISTENT_LOG,
    ERROR_TABLE
  }

  record Foreign(boolean infersColumns, long server, Map<String, String> options) implements Form {}

  /// A system table.
  record Provided(Table table, boolean view) implements Form {}

  /// A table of an external catalog. Its definition has no columns, which cost a call to fetch.
  record Discovered(String catalog, String schema) implements Form {
    @Override
    public boolean infersColumns() {
      return true;
    }
  }

  /// Whether each statement takes the columns from the source. Those of the definition are then
  /// only what the source had at CREATE.
  default boolean infersColumns() {
    return false;
  }

  default RelationKind relationKind() {
    return switch (this) {
      case Ordinary _ -> RelationKind.TABLE;
      case View _ -> RelationKind.VIEW;
      case External _, Foreign _, Discovered _ -> RelationKind.FOREIGN_TABLE;
      case Provided provided -> provided.view() ? RelationKind.VIEW : RelationKind.TABLE;
    };
  }
}
