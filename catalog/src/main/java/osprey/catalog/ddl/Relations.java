package osprey.catalog.ddl;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import osprey.catalog.access.Rights;
import osprey.catalog.analysis.Analyzer;
import osprey.catalog.builtin.TypeEntry;
import osprey.catalog.definition.Analysis;
import osprey.catalog.definition.ColumnDefinition;
import osprey.catalog.definition.Definition;
import osprey.catalog.definition.Definition.Schema;
import osprey.catalog.definition.Entry;
import osprey.catalog.definition.Form;
import osprey.catalog.definition.ObjectClass;
import osprey.catalog.definition.Privilege;
import osprey.catalog.definition.RelationDefinition;
import osprey.catalog.definition.RelationKind;
import osprey.catalog.definition.ViewReference;
import osprey.catalog.lookup.Relation;
import osprey.catalog.lookup.RelationUse;
import osprey.catalog.resolve.StatementCatalog;
import osprey.catalog.store.Snapshot;
import osprey.catalog.transaction.Catalog;
import osprey.catalog.transaction.LockMode;
import osprey.spi.error.Notice;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.type.Column;

/// DDL on tables and views.
public final class Relations {
  private static final int MAX_COLUMNS = 1600;

  private final StatementCatalog statement;
  private final Editor editor;
  private final Containers containers;

  public Relations(StatementCatalog statement) {
    this.statement = statement;
    editor = new Editor(statement);
    containers = new Containers(statement);
  }

  /// The relation that has the name that a new one would take.
  public Optional<Entry<RelationDefinition>> existing(List<String> name, boolean temporary) {
    Entry<Schema> schema = containers.schemaFor(name, temporary);
    return statement.directory().relation(schema, name.getLast());
  }

  /// @return empty if the name is taken and `ifNotExists` allows that
  public Optional<Entry<RelationDefinition>> create(
      List<String> name, boolean temporary, RelationDefinition definition, boolean ifNotExists) {
    Entry<Schema> schema = containers.schemaFor(name, temporary);
    check(definition, schema.isTemporary());
    return editor.create(schema.oid(), name.getLast(), schema.lifetime(), definition, ifNotExists);
  }

  /// @param uses the relations that the query names
  public void createView(
      List<String> name,
      boolean temporary,
      boolean orReplace,
      List<Column> columns,
      String sql,
      Map<String, Boolean> options,
      List<RelationUse> uses) {
    Form.View view = new Form.View(sql, references(uses), false, false).with(options);
    RelationDefinition definition =
        RelationDefinition.of(columns.stream().map(ColumnDefinition::of).toList(), view);
    boolean readsTemporary = refersToTemporary(definition);
    if (readsTemporary && !temporary) {
      statement
          .session()
          .notice(Notice.of("view \"%s\" will be a temporary view".formatted(name.getLast())));
    }
    Optional<Entry<RelationDefinition>> old =
        orReplace
            ? editor.lockForChange(_ -> existing(name, temporary || readsTemporary))
            : Optional.empty();
    if (old.isPresent()) {
      replaceView(old.get(), columns, view);
    } else {
      create(name, temporary || readsTemporary, definition, false);
    }
  }

  public void setViewOptions(
      Entry<RelationDefinition> relation, Form.View view, Map<String, Boolean> changes) {
    redefine(relation, relation.definition().withForm(view.with(changes)));
  }

  /// Finds a relation that the role must own, and locks it against all other use.
  public Optional<Entry<RelationDefinition>> lockForChange(List<String> name) {
    return lockForChange(name, Rights::requireOwner);
  }

  /// The owner of a schema may drop what it holds.
  public Optional<Entry<RelationDefinition>> lockForDrop(List<String> name) {
    return lockForChange(
        name,
        (rights, relation) -> {
          if (!rights.owns(statement.directory().entry(relation.parent()).orElseThrow())) {
            rights.requireOwner(relation);
          }
        });
  }

  private Optional<Entry<RelationDefinition>> lockForChange(
      List<String> name, BiConsumer<Rights, Entry<?>> permission) {
    Optional<Entry<RelationDefinition>> relation =
        editor.lockForChange(directory -> directory.relation(name), LockMode.EXCLUSIVE, permission);
    relation.ifPresent(statement::checkReachable);
    return relation;
  }

  public Entry<RelationDefinition> lockExisting(List<String> name) {
    return lockForChange(name).orElseThrow(() -> missing(name));
  }

  /// The error for a name that finds no relation, which blames the schema if that is missing too.
  public OspreyException missing(List<String> name) {
    return name.size() == 2 && statement.directory().schema(name.getFirst()).isEmpty()
        ? ObjectClass.SCHEMA.missing(name.getFirst())
        : ObjectClass.RELATION.missing(String.join(".", name));
  }

  public static void checkKind(Entry<RelationDefinition> relation, RelationKind expected) {
    if (relation.definition().form().relationKind() != expected) {
      throw new OspreyException(
          SqlState.WRONG_OBJECT_TYPE,
          "\"%s\" is not a %s".formatted(relation.name(), expected.noun()));
    }
  }

  public void setSchema(Entry<RelationDefinition> relation, String schemaName) {
    Entry<Schema> schema = containers.schemaFor(List.of(schemaName, relation.name()), false);
    if (relation.isTemporary() || schema.isTemporary()) {
      throw new OspreyException(
          SqlState.FEATURE_NOT_SUPPORTED, "cannot move objects into or out of temporary schemas");
    }
    if (schema.oid() != relation.parent()) {
      editor.move(relation, schema.oid(), relation.name());
    }
  }

  /// @return false if the name is taken and `ifNotExists` allows that
  public boolean addColumn(
      Entry<RelationDefinition> relation, ColumnDefinition column, boolean ifNotExists) {
    if (relation.definition().column(column.name()).isPresent()) {
      editor.skipOrFail(columnTaken(relation, column.name()), ifNotExists);
      return false;
    }
    redefine(relation, relation.definition().withColumnAdded(column));
    return true;
  }

  public void dropColumn(
      Entry<RelationDefinition> relation, String name, boolean ifExists, boolean cascade) {
    Optional<ColumnDefinition> column = relation.definition().column(name);
    if (column.isEmpty()) {
      editor.skipOrFail(columnMissing(relation, name), ifExists);
      return;
    }
    new Drops(statement).dropUsersOf(relation, column.get(), cascade);
    redefine(relation, relation.definition().withoutColumn(column.get().number()));
  }

  public void renameColumn(Entry<RelationDefinition> relation, String name, String newName) {
    changeColumn(
        relation,
        name,
        column -> {
          if (relation.definition().column(newName).isPresent()) {
            throw columnTaken(relation, newName);
          }
          return column.withName(newName);
        });
  }

  public void changeColumn(
      Entry<RelationDefinition> relation, String name, UnaryOperator<ColumnDefinition> change) {
    redefine(relation, relation.definition().withColumn(change.apply(column(relation, name))));
  }

  public void setNotNull(Entry<RelationDefinition> table, String name, boolean notNull) {
    ColumnDefinition column = column(table, name);
    changeColumn(table, name, old -> old.withNotNull(notNull));
    if (notNull
        && Analyzer.analyze(table, List.of(column), statement).columns().values().stream()
            .anyMatch(counts -> counts.nulls() > 0)) {
      throw new OspreyException(
          SqlState.NOT_NULL_VIOLATION,
          "column \"%s\" of relation \"%s\" contains null values".formatted(name, table.name()));
    }
  }

  /// Does nothing if the table has been dropped meanwhile.
  ///
  /// @param columnNames empty for all
  public void analyze(long oid, List<String> columnNames) {
    editor
        .lockForChange(
            directory -> directory.relation(oid),
            LockMode.REWRITE,
            (rights, table) -> rights.require(Privilege.MAINTAIN, table))
        .ifPresent(
            table -> {
              RelationDefinition definition = table.definition();
              List<ColumnDefinition> columns =
                  columnNames.isEmpty()
                      ? definition.columns()
                      : columnNames.stream().distinct().map(name -> column(table, name)).toList();
              Analysis found = Analyzer.analyze(table, columns, statement);
              editor.put(
                  table.withDefinition(definition.withAnalysis(found.over(definition.analysis()))));
            });
  }

  private static ColumnDefinition column(Entry<RelationDefinition> relation, String name) {
    return relation.definition().column(name).orElseThrow(() -> columnMissing(relation, name));
  }

  public void truncate(List<String> name) {
    Entry<RelationDefinition> table =
        lockForChange(name, (rights, found) -> rights.require(Privilege.TRUNCATE, found))
            .orElseThrow(() -> missing(name));
    checkKind(table, RelationKind.TABLE);
    statement.transaction().clearSegments(table);
    statement.catchUp();
  }

  private void redefine(Entry<RelationDefinition> relation, RelationDefinition definition) {
    check(definition, relation.isTemporary());
    if (definition.form().relationKind() == RelationKind.FOREIGN_TABLE
        && !definition.plainColumns().equals(relation.definition().plainColumns())) {
      if (definition.form().infersColumns() || definition.columns().isEmpty()) {
        throw OspreyException.unsupported(
            "changing inferred columns, or dropping the last column, of an external table");
      }
      statement.externalTables().check(relation.name(), definition, statement.directory());
    }
    editor.put(relation.withDefinition(definition));
  }

  private void replaceView(Entry<RelationDefinition> old, List<Column> columns, Form.View view) {
    checkKind(old, RelationKind.VIEW);
    List<Column> oldColumns = old.definition().plainColumns();
    if (columns.size() < oldColumns.size()) {
      throw invalidDefinition("cannot drop columns from view");
    }
    for (int i = 0; i < oldColumns.size(); i++) {
      Column before = oldColumns.get(i);
      Column after = columns.get(i);
      if (!before.name().equals(after.name())) {
        throw invalidDefinition(
            "cannot change name of view column \"%s\" to \"%s\""
                .formatted(before.name(), after.name()));
      }
      if (!before.type().equals(after.type())) {
        throw invalidDefinition(
            "cannot change data type of view column \"%s\" from %s to %s"
                .formatted(before.name(), before.type(), after.type()));
      }
    }
    RelationDefinition definition = old.definition().withForm(view);
    for (Column added : columns.subList(oldColumns.size(), columns.size())) {
      definition = definition.withColumnAdded(ColumnDefinition.of(added));
    }
    if (reaches(definition, old.oid(), new HashSet<>())) {
      throw new OspreyException(
          SqlState.INVALID_OBJECT_DEFINITION,
          "infinite recursion detected in rules for relation \"%s\"".formatted(old.name()));
    }
    redefine(old, definition);
  }

  private boolean reaches(Definition definition, long target, Set<Long> visited) {
    Snapshot snapshot = statement.directory().snapshot();
    return definition.references().stream()
        .filter(visited::add)
        .anyMatch(
            oid ->
                oid == target
                    || reaches(snapshot.entry(oid).orElseThrow().definition(), target, visited));
  }

  /// One for each distinct name, with the columns that any mention of it uses.
  private List<ViewReference> references(List<RelationUse> uses) {
    Map<List<String>, Relation> relations = new LinkedHashMap<>();
    Map<List<String>, Set<Integer>> used = new HashMap<>();
    for (RelationUse use : uses) {
      List<String> name = use.relation().origin().writtenName();
      relations.put(name, use.relation());
      used.computeIfAbsent(name, _ -> new HashSet<>()).addAll(use.columns());
    }
    List<ViewReference> references = new ArrayList<>();
    relations.forEach(
        (name, relation) -> references.add(reference(relation, used.getOrDefault(name, Set.of()))));
    return references;
  }

  private ViewReference reference(Relation relation, Set<Integer> used) {
    statement.lock(relation.oid(), LockMode.DEPEND);
    if (statement.refresh(relation).isEmpty()) {
      throw new OspreyException(
          SqlState.SERIALIZATION_FAILURE,
          "relation \"%s\" was changed concurrently".formatted(relation.name()));
    }
    List<ViewReference.SeenColumn> columns = new ArrayList<>();
    for (Relation.Attribute column : relation.columns()) {
      columns.add(
          new ViewReference.SeenColumn(
              column.number(), column.name(), used.contains(columns.size())));
    }
    boolean builtIn = statement.directory().entry(relation.oid()).orElseThrow().isBuiltIn();
    String database = relation.oid() >= Catalog.FIRST_DISCOVERED_OID ? relation.database() : null;
    return new ViewReference(
        relation.origin().writtenName(),
        database,
        relation.schema(),
        relation.name(),
        builtIn ? 0 : relation.oid(),
        columns);
  }

  private boolean refersToTemporary(RelationDefinition definition) {
    return definition.references().stream()
        .anyMatch(oid -> statement.directory().entry(oid).filter(Entry::isTemporary).isPresent());
  }

  private void check(RelationDefinition definition, boolean temporary) {
    if (!temporary && refersToTemporary(definition)) {
      throw invalidDefinition("a permanent relation cannot depend on a temporary one");
    }
    if (!temporary
        && definition.form() instanceof Form.Ordinary(Form.OnCommit onCommit)
        && onCommit != Form.OnCommit.PRESERVE_ROWS) {
      throw invalidDefinition("ON COMMIT can only be used on temporary tables");
    }
    if (definition.lastColumnNumber() > MAX_COLUMNS) {
      throw new OspreyException(
          SqlState.TOO_MANY_COLUMNS, "tables can have at most " + MAX_COLUMNS + " columns");
    }
    Set<String> names = new HashSet<>();
    for (ColumnDefinition column : definition.columns()) {
      if (!names.add(column.name())) {
        throw new OspreyException(
            SqlState.DUPLICATE_COLUMN,
            "column \"%s\" specified more than once".formatted(column.name()));
      }
      if (TypeEntry.of(column.type()).isPseudo()) {
        throw invalidDefinition(
            "column \"%s\" has pseudo-type %s".formatted(column.name(), column.type()));
      }
      if (column.notNull() && !(definition.form() instanceof Form.Ordinary)) {
        throw OspreyException.unsupported(
            "NOT NULL on a " + definition.form().relationKind().noun());
      }
    }
  }

  private static OspreyException invalidDefinition(String message) {
    return new OspreyException(SqlState.INVALID_TABLE_DEFINITION, message);
  }

  public static OspreyException columnMissing(Entry<?> relation, String name) {
    return new OspreyException(
        SqlState.UNDEFINED_COLUMN,
        "column \"%s\" of relation \"%s\" does not exist".formatted(name, relation.name()));
  }

  private static OspreyException columnTaken(Entry<?> relation, String name) {
    return new OspreyException(
        SqlState.DUPLICATE_COLUMN,
        "column \"%s\" of relation \"%s\" already exists".formatted(name, relation.name()));
  }
}
