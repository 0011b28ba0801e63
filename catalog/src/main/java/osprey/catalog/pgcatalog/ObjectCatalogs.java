package osprey.catalog.pgcatalog;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import osprey.catalog.definition.ColumnDefinition;
import osprey.catalog.definition.Definition;
import osprey.catalog.definition.Entry;
import osprey.catalog.definition.Form;
import osprey.catalog.definition.ObjectClass;
import osprey.catalog.definition.ViewReference;
import osprey.catalog.resolve.Directory;
import osprey.catalog.rows.EntryRow;
import osprey.catalog.rows.RelationRow;
import osprey.catalog.system.Declarations;
import osprey.catalog.system.SystemScan;

/// The catalogs that speak of objects of every kind: comments and dependencies.
public final class ObjectCatalogs {
  private static final long PG_ATTRDEF = 2604;
  private static final long PG_REWRITE = 2618;
  private static final long PG_CLASS = ObjectClass.RELATION.catalogOid();

  /// An object, or one of a relation's columns.
  private record Address(long catalog, long oid, int column) {
    static Address of(Entry<?> entry) {
      return new Address(ObjectClass.of(entry).catalogOid(), entry.oid(), 0);
    }
  }

  private record Comment(Address subject, @Nullable String text) {}

  /// @param kind `n` for normal, `a` for automatic or `i` for internal
  private record Dependency(Address dependent, Address required, char kind) {}

  private ObjectCatalogs() {}

  public static void define(Declarations declarations) {
    declarations
        .define("pg_description", ObjectCatalogs::comments)
        .cell("objoid", row -> row.subject().oid())
        .cell("classoid", row -> row.subject().catalog())
        .cell("objsubid", row -> row.subject().column())
        .cell("description", Comment::text);
    declarations
        .define(
            "pg_shdescription",
            scan ->
                EntryRow.all(scan, Definition.Database.class)
                    .filter(row -> row.entry().comment() != null))
        .cell("objoid", EntryRow::oid)
        .constant("classoid", ObjectClass.DATABASE.catalogOid())
        .cell("description", row -> row.entry().comment());
    declarations
        .define(
            "pg_depend", scan -> RelationRow.created(scan).flatMap(ObjectCatalogs::dependencies))
        .cell("classid", row -> row.dependent().catalog())
        .cell("objid", row -> row.dependent().oid())
        .cell("refclassid", row -> row.required().catalog())
        .cell("refobjid", row -> row.required().oid())
        .cell("refobjsubid", row -> row.required().column())
        .cell("deptype", Dependency::kind);
  }

  private static Stream<Comment> comments(SystemScan scan) {
    Directory directory = Directory.of(scan.session());
    List<Comment> comments = new ArrayList<>();
    for (Class<? extends Definition> kind :
        List.of(Definition.Schema.class, Definition.Extension.class, Definition.Server.class)) {
      directory
          .all(kind)
          .forEach(entry -> comments.add(new Comment(Address.of(entry), entry.comment())));
    }
    RelationRow.created(scan, "objoid")
        .forEach(
            row -> {
              comments.add(new Comment(Address.of(row.entry()), row.entry().comment()));
              for (ColumnDefinition column : row.entry().definition().columns()) {
                if (column.comment() != null) {
                  comments.add(
                      new Comment(
                          new Address(PG_CLASS, row.oid(), column.number()), column.comment()));
                }
              }
            });
    return comments.stream().filter(comment -> comment.text() != null);
  }

  private static Stream<Dependency> dependencies(RelationRow row) {
    Address relation = Address.of(row.entry());
    List<Dependency> dependencies = new ArrayList<>();
    for (long oid : row.entry().requirements()) {
      if (oid == row.entry().parent()
          || (oid != row.entry().owner() && !(row.form() instanceof Form.View))) {
        dependencies.add(
            new Dependency(relation, Address.of(row.directory().entry(oid).orElseThrow()), 'n'));
      }
    }
    for (ColumnDefinition column : row.entry().definition().columns()) {
      if (column.defaultValue() != null) {
        Address value = new Address(PG_ATTRDEF, column.defaultValue().oid(), 0);
        dependencies.add(
            new Dependency(value, new Address(PG_CLASS, row.oid(), column.number()), 'a'));
      }
    }
    if (row.form() instanceof Form.View view) {
      Address rule = new Address(PG_REWRITE, row.ruleOid(), 0);
      dependencies.add(new Dependency(rule, relation, 'i'));
      view.references().stream()
          .filter(reference -> reference.oid() != 0)
          .flatMap(ObjectCatalogs::usedParts)
          .distinct()
          .forEach(part -> dependencies.add(new Dependency(rule, part, 'n')));
    }
    return dependencies.stream();
  }

  /// The columns that a view uses or, if it uses none, the relation.
  private static Stream<Address> usedParts(ViewReference reference) {
    List<Integer> used =
        reference.columns().stream()
            .filter(ViewReference.SeenColumn::used)
            .map(ViewReference.SeenColumn::number)
            .toList();
    return (used.isEmpty() ? Stream.of(0) : used.stream())
        .map(column -> new Address(PG_CLASS, reference.oid(), column));
  }
}
