package osprey.server.ddl;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import osprey.catalog.ddl.Containers;
import osprey.catalog.ddl.Drops;
import osprey.catalog.ddl.Editor;
import osprey.catalog.ddl.Relations;
import osprey.catalog.definition.Definition;
import osprey.catalog.definition.Entry;
import osprey.catalog.definition.Form;
import osprey.catalog.definition.ObjectClass;
import osprey.catalog.definition.RelationDefinition;
import osprey.catalog.definition.RelationKind;
import osprey.catalog.resolve.StatementCatalog;
import osprey.catalog.transaction.LockMode;
import osprey.planner.ast.Definition.Comment;
import osprey.planner.ast.Definition.Drop;
import osprey.planner.ast.Definition.ObjectKind;
import osprey.planner.ast.QualifiedName;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;

/// Finds the objects that a statement names; DROP and COMMENT.
final class ExistingObjects {
  private final StatementCatalog catalog;
  private final Editor editor;

  ExistingObjects(StatementCatalog catalog) {
    this.catalog = catalog;
    editor = new Editor(catalog);
  }

  void drop(Drop drop) {
    Map<Long, Entry<?>> targets = new LinkedHashMap<>();
    for (QualifiedName name : drop.names()) {
      Optional<? extends Entry<?>> target =
          switch (drop.kind()) {
            case DATABASE -> new Containers(catalog).lockUnusedDatabase(name.toString());
            case TABLE, EXTERNAL_TABLE, FOREIGN_TABLE, VIEW ->
                new Relations(catalog).lockForDrop(name.parts());
            default -> lock(drop.kind(), name);
          };
      target.ifPresentOrElse(
          entry -> targets.put(entry.oid(), checkKind(entry, drop.kind())),
          () -> editor.skipOrFail(missingForDrop(drop.kind(), name), drop.ifExists()));
    }
    if (drop.kind() == ObjectKind.DATABASE) {
      targets.values().forEach(new Drops(catalog)::dropWithContents);
    } else {
      new Drops(catalog).drop(List.copyOf(targets.values()), drop.cascade());
    }
  }

  void comment(Comment comment) {
    String text = comment.text() == null || comment.text().isEmpty() ? null : comment.text();
    QualifiedName name = comment.name();
    if (comment.kind() != ObjectKind.COLUMN) {
      Entry<?> entry = lock(comment.kind(), name).orElseThrow(() -> missing(comment.kind(), name));
      editor.put(checkKind(entry, comment.kind()).withComment(text));
    } else if (name.qualifier().isEmpty()) {
      throw new OspreyException(SqlState.SYNTAX_ERROR, "column name must be qualified");
    } else {
      Relations relations = new Relations(catalog);
      relations.changeColumn(
          relations.lockExisting(name.qualifier()),
          name.name(),
          column -> column.withComment(text));
    }
  }

  /// Locks an object for a change to its entry. A database may go on being used.
  Optional<? extends Entry<?>> lock(ObjectKind kind, QualifiedName name) {
    return switch (kind) {
      case TABLE, EXTERNAL_TABLE, FOREIGN_TABLE, VIEW, COLUMN ->
          new Relations(catalog).lockForChange(name.parts());
      case SCHEMA -> editor.lockForChange(directory -> directory.schema(name.toString()));
      case DATABASE ->
          editor.lockForChange(
              directory -> directory.named(Definition.Database.class, name.toString()),
              LockMode.REWRITE);
      case EXTENSION ->
          editor.lockForChange(
              directory -> directory.named(Definition.Extension.class, name.toString()));
      case SERVER ->
          editor.lockForChange(
              directory -> directory.named(Definition.Server.class, name.toString()));
    };
  }

  /// As in Greenplum, TABLE also names an external table.
  static Entry<?> checkKind(Entry<?> entry, ObjectKind kind) {
    entry
        .as(RelationDefinition.class)
        .filter(
            relation ->
                !(kind == ObjectKind.TABLE
                    && relation.definition().form() instanceof Form.External))
        .ifPresent(relation -> Relations.checkKind(relation, relationKind(kind)));
    return entry;
  }

  OspreyException missing(ObjectKind kind, QualifiedName name) {
    return switch (kind) {
      case TABLE, EXTERNAL_TABLE, FOREIGN_TABLE, VIEW, COLUMN ->
          new Relations(catalog).missing(name.parts());
      case SCHEMA -> ObjectClass.SCHEMA.missing(name.toString());
      case DATABASE -> ObjectClass.DATABASE.missing(name.toString());
      case EXTENSION -> ObjectClass.EXTENSION.missing(name.toString());
      case SERVER -> ObjectClass.SERVER.missing(name.toString());
    };
  }

  /// DROP calls a relation by the kind that the statement gives it.
  private OspreyException missingForDrop(ObjectKind kind, QualifiedName name) {
    OspreyException missing = missing(kind, name);
    return missing.state() == SqlState.UNDEFINED_TABLE
        ? new OspreyException(
            missing.state(),
            "%s \"%s\" does not exist".formatted(relationKind(kind).noun(), name.name()))
        : missing;
  }

  private static RelationKind relationKind(ObjectKind kind) {
    return switch (kind) {
      case VIEW -> RelationKind.VIEW;
      case EXTERNAL_TABLE, FOREIGN_TABLE -> RelationKind.FOREIGN_TABLE;
      default -> RelationKind.TABLE;
    };
  }
}
