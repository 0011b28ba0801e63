package osprey.server.ddl;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import osprey.catalog.access.Rights;
import osprey.catalog.ddl.Containers;
import osprey.catalog.ddl.Editor;
import osprey.catalog.ddl.Ownership;
import osprey.catalog.ddl.Relations;
import osprey.catalog.definition.ColumnDefinition;
import osprey.catalog.definition.Entry;
import osprey.catalog.definition.Form;
import osprey.catalog.definition.ObjectClass;
import osprey.catalog.definition.Privilege;
import osprey.catalog.definition.RelationDefinition;
import osprey.catalog.definition.Role;
import osprey.catalog.resolve.StatementCatalog;
import osprey.functions.text.Identifiers;
import osprey.planner.ast.AlterAction;
import osprey.planner.ast.Definition.Alter;
import osprey.planner.ast.Definition.ObjectKind;
import osprey.planner.ast.Identifier;
import osprey.planner.ast.Option;
import osprey.planner.ast.Statement;
import osprey.planner.parser.SqlParser;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.type.Column;

/// ALTER.
final class Alterations {
  private final StatementCatalog catalog;
  private final Consumer<Statement> nested;
  private final Editor editor;
  private final Relations relations;

  Alterations(StatementCatalog catalog, Consumer<Statement> nested) {
    this.catalog = catalog;
    this.nested = nested;
    editor = new Editor(catalog);
    relations = new Relations(catalog);
  }

  void alter(Alter alter) {
    ExistingObjects objects = new ExistingObjects(catalog);
    Optional<? extends Entry<?>> target =
        alter.kind() == ObjectKind.DATABASE
                && alter.actions().getFirst() instanceof AlterAction.Rename
            ? new Containers(catalog).lockUnusedDatabase(alter.name().toString())
            : objects.lock(alter.kind(), alter.name());
    if (target.isEmpty()) {
      editor.skipOrFail(objects.missing(alter.kind(), alter.name()), alter.ifExists());
      return;
    }
    // ALTER TABLE takes a relation of any kind.
    if (alter.kind() != ObjectKind.TABLE) {
      ExistingObjects.checkKind(target.get(), alter.kind());
    }
    for (AlterAction action : alter.actions()) {
      apply(action, catalog.directory().entry(target.get().oid()).orElseThrow());
    }
  }

  private void apply(AlterAction action, Entry<?> entry) {
    switch (action) {
      case AlterAction.Rename(Identifier name) -> rename(entry, name.value());
      case AlterAction.SetSchema(Identifier schema) ->
          relations.setSchema(relation(entry), schema.value());
      case AlterAction.SetOptions(List<Option> options, boolean reset) -> {
        if (!(relation(entry).definition().form() instanceof Form.View view)) {
          throw OspreyException.unsupported("changing the parameters of a table");
        }
        relations.setViewOptions(relation(entry), view, ViewOptions.of(options, reset));
      }
      case AlterAction.SetOwner(String owner) ->
          new Ownership(catalog).setOwner(entry, editor.role(owner));
      case AlterAction.AddColumn add -> addColumn(table(entry, "ADD COLUMN"), add);
      case AlterAction.DropColumn(Identifier column, boolean ifExists, boolean cascade) ->
          relations.dropColumn(table(entry, "DROP COLUMN"), column.value(), ifExists, cascade);
      case AlterAction.RenameColumn(Identifier column, Identifier newName) ->
          relations.renameColumn(relation(entry), column.value(), newName.value());
      case AlterAction.SetDefault set ->
          relations.changeColumn(
              table(entry, "SET DEFAULT"),
              set.column().value(),
              column ->
                  column.withDefault(
                      new Columns(catalog)
                          .defaultValue(new Column(column.name(), column.type()), set.value())));
      case AlterAction.SetNotNull(Identifier column, boolean notNull) ->
          relations.setNotNull(table(entry, "SET NOT NULL"), column.value(), notNull);
    }
  }

  private void rename(Entry<?> entry, String name) {
    if (ObjectClass.of(entry) == ObjectClass.SCHEMA) {
      Containers.checkSchemaName(entry.name());
      Containers.checkSchemaName(name);
    }
    Rights rights = catalog.rights();
    switch (ObjectClass.of(entry)) {
      case DATABASE -> rights.require(Role.Attribute.CREATEDB, "rename database");
      // A server's name chooses its configuration.
      case SERVER -> rights.require(Role.Attribute.SUPERUSER, "rename server");
      default -> {
        if (!entry.isTemporary()) {
          rights.require(Privilege.CREATE, catalog.directory().entry(entry.parent()).orElseThrow());
        }
      }
    }
    editor.move(entry, entry.parent(), name);
  }

  /// The rows that are there get the default, which is worked out for each.
  private void addColumn(Entry<RelationDefinition> table, AlterAction.AddColumn add) {
    ColumnDefinition column = new Columns(catalog).of(add.column());
    if (!relations.addColumn(table, column.withNotNull(false), add.ifNotExists())) {
      return;
    }
    if (column.defaultValue() != null && table.definition().form() instanceof Form.Ordinary) {
      String name =
          catalog.directory().path(table).stream()
              .map(Identifiers::quote)
              .collect(Collectors.joining("."));
      nested.accept(
          SqlParser.parse(
                  "UPDATE %s SET %s = DEFAULT".formatted(name, Identifiers.quote(column.name())))
              .getFirst());
      catalog.catchUp();
    }
    if (column.notNull()) {
      relations.setNotNull(
          catalog.directory().relation(table.oid()).orElseThrow(), column.name(), true);
    }
  }

  private static Entry<RelationDefinition> relation(Entry<?> entry) {
    return entry
        .as(RelationDefinition.class)
        .orElseThrow(
            () -> OspreyException.unsupported("this change to a " + ObjectClass.of(entry).noun()));
  }

  private static Entry<RelationDefinition> table(Entry<?> entry, String action) {
    if (relation(entry).definition().form() instanceof Form.View) {
      throw new OspreyException(
          SqlState.WRONG_OBJECT_TYPE,
          "ALTER action %s cannot be performed on relation \"%s\"".formatted(action, entry.name()));
    }
    return relation(entry);
  }
}
