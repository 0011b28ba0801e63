package osprey.server.ddl;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import osprey.catalog.ddl.Relations;
import osprey.catalog.definition.ColumnDefinition;
import osprey.catalog.definition.Entry;
import osprey.catalog.definition.Form;
import osprey.catalog.definition.RelationDefinition;
import osprey.catalog.resolve.StatementCatalog;
import osprey.planner.ast.Definition;
import osprey.planner.ast.Option;
import osprey.spi.error.Notice;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.type.Column;

/// CREATE TABLE and CREATE VIEW.
final class NewRelations {
  /// PostgreSQL's and Greenplum's parameters that say only how rows lie on disk.
  private static final Set<String> LAYOUT_PARAMETERS =
      Set.of(
          "appendonly",
          "appendoptimized",
          "autovacuum_enabled",
          "blocksize",
          "bucketnum",
          "checksum",
          "compresslevel",
          "compresstype",
          "fillfactor",
          "orientation",
          "pagesize",
          "rowgroupsize");

  private final StatementCatalog catalog;

  NewRelations(StatementCatalog catalog) {
    this.catalog = catalog;
  }

  void createTable(Definition.CreateTable create) {
    List<ColumnDefinition> columns = new Columns(catalog).of(create.elements(), true);
    if (columns.stream().anyMatch(column -> !column.options().isEmpty())) {
      throw new OspreyException(
          SqlState.SYNTAX_ERROR, "only a foreign table's columns have OPTIONS");
    }
    create(create.table(), columns);
  }

  Optional<Entry<RelationDefinition>> createTableAs(
      Definition.CreateTableAs create, List<Column> queryColumns) {
    return create(
        create.table(),
        Columns.renamed(queryColumns, create.columns()).stream()
            .map(ColumnDefinition::of)
            .toList());
  }

  void createView(Definition.CreateView create) {
    Bindings.View view = Bindings.view(create.query().tree(), catalog);
    new Relations(catalog)
        .createView(
            create.name().parts(),
            create.temporary(),
            create.orReplace(),
            Columns.renamed(view.columns(), create.columns()),
            create.query().text(),
            ViewOptions.of(create.options(), false),
            view.uses());
  }

  private Optional<Entry<RelationDefinition>> create(
      Definition.NewTable table, List<ColumnDefinition> columns) {
    table.options().forEach(this::checkParameter);
    Form.OnCommit onCommit =
        switch (table.onCommit()) {
          case null -> Form.OnCommit.PRESERVE_ROWS;
          case PRESERVE_ROWS -> Form.OnCommit.PRESERVE_ROWS;
          case DELETE_ROWS -> Form.OnCommit.DELETE_ROWS;
          case DROP -> Form.OnCommit.DROP;
        };
    return new Relations(catalog)
        .create(
            table.name().parts(),
            table.temporary(),
            RelationDefinition.of(columns, new Form.Ordinary(onCommit)),
            table.ifNotExists());
  }

  private void checkParameter(Option option) {
    if (option.name().equals("oids") && option.values().equals(List.of("false"))) {
      return;
    }
    if (!LAYOUT_PARAMETERS.contains(option.name())) {
      throw OspreyException.unsupported("the storage parameter \"" + option.name() + "\"")
          .at(option.position());
    }
    catalog
        .session()
        .notice(
            Notice.of(
                "storage parameter \"%s\" has no effect: tables are stored as Parquet"
                    .formatted(option.name())));
  }
}
