package osprey.catalog.resolve;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import osprey.catalog.definition.ColumnDefinition;
import osprey.catalog.definition.Definition.Server;
import osprey.catalog.definition.Definition.UserMapping;
import osprey.catalog.definition.Entry;
import osprey.catalog.definition.Form;
import osprey.catalog.definition.RelationDefinition;
import osprey.spi.connector.ExternalDefinition;
import osprey.spi.connector.ForeignOptions;
import osprey.spi.connector.Table;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.session.SessionContext;
import osprey.spi.type.Column;

/// Opens one statement's external and foreign tables through the connectors.
public final class ExternalTables {
  /// Says where a source's bad rows go.
  ///
  /// @param table the external table, or the one that COPY fills
  /// @param ownMapping whether the source is reached with one role's own user mapping
  public record Rejection(
      Entry<RelationDefinition> table, Form.Log log, long errorTable, boolean ownMapping) {}

  private final Sources sources;
  private final SessionContext session;

  /// By the limit, which a connector keeps when it gives a definition other columns.
  private final IdentityHashMap<ExternalDefinition.@Nullable RejectLimit, Rejection> rejections =
      new IdentityHashMap<>(1);

  ExternalTables(Sources sources, SessionContext session) {
    this.sources = sources;
    this.session = session;
  }

  /// Fails with 0A000 if no connector knows the location.
  public Table open(ExternalDefinition definition) {
    return sources.open(definition, session);
  }

  /// Has the connector check a new definition, and infer its columns if it has none.
  public List<Column> check(String name, RelationDefinition definition, Directory directory) {
    return open(describe(name, definition, directory, directory.rights().name())).columns();
  }

  /// The resource of each table in a remote schema, by the table's name.
  ///
  /// @param schema a foreign table whose resource is the schema
  public Map<String, String> tablesIn(RelationDefinition schema, Directory directory) {
    return sources.tablesIn(describe("", schema, directory, directory.rights().name()), session);
  }

  /// Notes where the bad rows go that are reported with this definition.
  public synchronized void routeBadRows(ExternalDefinition definition, Rejection rejection) {
    rejections.put(definition.rejectLimit(), rejection);
  }

  public synchronized Rejection rejectionOf(ExternalDefinition definition) {
    return Objects.requireNonNull(rejections.get(definition.rejectLimit()));
  }

  /// @param user the role whose user mapping applies
  Table open(Entry<RelationDefinition> relation, Directory directory, String user) {
    Form form = relation.definition().form();
    if (form instanceof Form.Foreign foreign && mapping(foreign, directory, user).isEmpty()) {
      throw new OspreyException(
          SqlState.UNDEFINED_OBJECT,
          "user mapping not found for user \"%s\", server \"%s\""
              .formatted(user, directory.nameOf(foreign.server())));
    }
    ExternalDefinition definition =
        describe(relation.name(), relation.definition(), directory, user);
    Form.Rejects rejects = form instanceof Form.External external ? external.rejects() : null;
    boolean ownMapping =
        form instanceof Form.Foreign foreign
            && directory.snapshot().child(foreign.server(), UserMapping.class, user).isPresent();
    routeBadRows(
        definition,
        rejects == null
            ? new Rejection(relation, Form.Log.TABLE_LOG, 0, ownMapping)
            : new Rejection(relation, rejects.log(), rejects.errorTable(), false));
    return open(definition);
  }

  private ExternalDefinition describe(
      String name, RelationDefinition definition, Directory directory, String user) {
    List<Column> columns =
        definition.form().infersColumns() ? List.of() : definition.plainColumns();
    if (definition.form() instanceof Form.Foreign foreign) {
      Entry<Server> server =
          directory.snapshot().entry(foreign.server(), Server.class).orElseThrow();
      return ForeignOptions.toDefinition(
          name,
          columns,
          definition.columns().stream().map(ColumnDefinition::options).toList(),
          new ForeignOptions.Server(
              server.name(), server.definition().wrapper(), server.definition().options()),
          mapping(foreign, directory, user).map(UserMapping::options).orElse(Map.of()),
          foreign.options());
    }
    Form.External form = (Form.External) definition.form();
    Form.Rejects rejects = form.rejects();
    return new ExternalDefinition(
        name,
        columns,
        form.writable(),
        form.locations(),
        form.format(),
        form.formatOptions(),
        form.options(),
        form.encoding(),
        rejects == null
            ? null
            : new ExternalDefinition.RejectLimit(
                rejects.limit(), rejects.percent(), rejects.log() != Form.Log.NOWHERE));
  }

  private static Optional<UserMapping> mapping(
      Form.Foreign table, Directory directory, String role) {
    return Stream.of(role, "public")
        .flatMap(
            user -> directory.snapshot().child(table.server(), UserMapping.class, user).stream())
        .map(Entry::definition)
        .findFirst();
  }
}
