package osprey.server.ddl;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import osprey.catalog.ddl.Containers;
import osprey.catalog.definition.Definition.Server;
import osprey.catalog.definition.Definition.UserMapping;
import osprey.catalog.definition.Entry;
import osprey.catalog.definition.Form;
import osprey.catalog.definition.RelationDefinition;
import osprey.catalog.lookup.Access;
import osprey.catalog.lookup.Relation;
import osprey.catalog.resolve.ExternalTables;
import osprey.catalog.resolve.StatementCatalog;
import osprey.planner.ast.Definition;
import osprey.planner.ast.Option;
import osprey.planner.ast.RejectLimit;
import osprey.planner.ast.Statement;
import osprey.server.option.OptionLists;
import osprey.spi.connector.ExternalDefinition;
import osprey.spi.error.OspreyException;
import osprey.spi.type.Column;

/// Turns one DDL or maintenance statement into calls on the catalog.
public final class DefinitionRunner {
  private final StatementCatalog catalog;
  private final Consumer<Statement> nested;

  /// @param nested runs a statement to its end, as part of this one
  public DefinitionRunner(StatementCatalog catalog, Consumer<Statement> nested) {
    this.catalog = catalog;
    this.nested = nested;
  }

  /// Runs anything but CREATE TABLE AS.
  ///
  /// @return the command tag
  public String run(Definition statement) {
    Containers containers = new Containers(catalog);
    return switch (statement) {
      case Definition.CreateTable create ->
          done("CREATE TABLE", () -> new NewRelations(catalog).createTable(create));
      case Definition.CreateTableAs _ ->
          throw new IllegalArgumentException("its query must be planned first");
      case Definition.CreateView create ->
          done("CREATE VIEW", () -> new NewRelations(catalog).createView(create));
      case Definition.CreateExternalTable create ->
          done("CREATE EXTERNAL TABLE", () -> new NewExternalTables(catalog).create(create));
      case Definition.CreateForeignTable create ->
          done("CREATE FOREIGN TABLE", () -> new NewExternalTables(catalog).create(create));
      case Definition.ImportForeignSchema schema ->
          done("IMPORT FOREIGN SCHEMA", () -> new NewExternalTables(catalog).importSchema(schema));
      case Definition.CreateServer(
              String name,
              boolean ifNotExists,
              String wrapper,
              List<Option> options) ->
          done(
              "CREATE SERVER",
              () ->
                  containers.createServer(
                      name, new Server(wrapper, OptionLists.toMap(options)), ifNotExists));
      case Definition.CreateUserMapping(
              String user,
              String server,
              boolean ifNotExists,
              List<Option> options) ->
          done(
              "CREATE USER MAPPING",
              () ->
                  containers.createUserMapping(
                      role(user),
                      server,
                      new UserMapping(OptionLists.toMap(options)),
                      ifNotExists));
      case Definition.DropUserMapping(String user, String server, boolean ifExists) ->
          done("DROP USER MAPPING", () -> containers.dropUserMapping(role(user), server, ifExists));
      case Definition.CreateSchema create -> done("CREATE SCHEMA", () -> createSchema(create));
      case Definition.CreateDatabase create ->
          done("CREATE DATABASE", () -> createDatabase(create));
      case Definition.CreateExtension(String name, String schema, boolean ifNotExists) ->
          done("CREATE EXTENSION", () -> containers.createExtension(name, schema, ifNotExists));
      case Definition.Drop drop ->
          done("DROP " + words(drop.kind()), () -> new ExistingObjects(catalog).drop(drop));
      case Definition.Alter alter ->
          done("ALTER " + words(alter.kind()), () -> new Alterations(catalog, nested).alter(alter));
      case Definition.Comment comment ->
          done("COMMENT", () -> new ExistingObjects(catalog).comment(comment));
    };
  }

  /// Creates the table of CREATE TABLE AS, for the caller to fill.
  ///
  /// @return empty if IF NOT EXISTS has skipped it
  public Optional<Relation> createTableAs(
      Definition.CreateTableAs statement, List<Column> queryColumns) {
    return new NewRelations(catalog)
        .createTableAs(statement, queryColumns)
        .map(table -> catalog.resolve(catalog.directory().path(table), Access.INSERT));
  }

  /// Sends the bad rows that COPY reports with `source` to where its LOG ERRORS clause says.
  public void logErrors(ExternalDefinition source, Relation target, RejectLimit clause) {
    Entry<RelationDefinition> table = catalog.directory().relation(target.oid()).orElseThrow();
    Form.Rejects rejects =
        new NewExternalTables(catalog).rejects(clause, false, table.isTemporary());
    catalog
        .externalTables()
        .routeBadRows(
            source,
            new ExternalTables.Rejection(table, rejects.log(), rejects.errorTable(), false));
  }

  private static String done(String tag, Runnable action) {
    action.run();
    return tag;
  }

  private static String words(Definition.ObjectKind kind) {
    return kind.name().replace('_', ' ');
  }

  private String role(@Nullable String name) {
    return name == null ? catalog.rights().name() : name;
  }

  private void createSchema(Definition.CreateSchema create) {
    new Containers(catalog).createSchema(create.name(), create.owner(), create.ifNotExists());
  }

  /// Every database is alike, so an option may only ask for what it would get anyway.
  private void createDatabase(Definition.CreateDatabase create) {
    Map<String, String> options = OptionLists.toMap(create.options());
    String owner = options.remove("owner");
    options.forEach(
        (name, value) -> {
          String allowed =
              switch (name) {
                case "encoding" -> "utf-?8|unicode|6";
                case "template" -> "template[01]";
                case "locale", "lc_collate", "lc_ctype" -> "C|POSIX|C.UTF-?8";
                case "tablespace" -> "pg_default";
                case "connection_limit" -> "-1";
                default -> "default";
              };
          if (!value.matches("(?i)default|" + allowed)) {
            throw OspreyException.unsupported("a database with %s = %s".formatted(name, value));
          }
        });
    new Containers(catalog).createDatabase(create.name(), owner);
  }
}
