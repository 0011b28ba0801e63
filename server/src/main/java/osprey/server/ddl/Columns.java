package osprey.server.ddl;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import osprey.catalog.definition.ColumnDefinition;
import osprey.catalog.definition.Entry;
import osprey.catalog.definition.ObjectClass;
import osprey.catalog.definition.Privilege;
import osprey.catalog.definition.RelationDefinition;
import osprey.catalog.info.TypeFunctions;
import osprey.catalog.resolve.Directory;
import osprey.catalog.resolve.StatementCatalog;
import osprey.planner.ast.Expression;
import osprey.planner.ast.Identifier;
import osprey.planner.ast.SourceText;
import osprey.planner.ast.TableElement;
import osprey.planner.binder.typing.TypeResolver;
import osprey.server.option.OptionLists;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.type.Column;
import osprey.spi.type.Type;

/// Makes column definitions of what a statement declares.
final class Columns {
  private final StatementCatalog catalog;

  Columns(StatementCatalog catalog) {
    this.catalog = catalog;
  }

  /// @param constrained whether LIKE copies NOT NULL
  List<ColumnDefinition> of(List<TableElement> elements, boolean constrained) {
    List<ColumnDefinition> columns = new ArrayList<>();
    for (TableElement element : elements) {
      switch (element) {
        case TableElement.ColumnDefinition column -> columns.add(of(column));
        case TableElement.Like like -> columns.addAll(copy(like, constrained));
        case TableElement.Constraint constraint -> throw refusal(constraint);
      }
    }
    return columns;
  }

  ColumnDefinition of(TableElement.ColumnDefinition declared) {
    if (!declared.constraints().isEmpty()) {
      throw refusal(declared.constraints().getFirst());
    }
    Column column = new Column(declared.name().value(), TypeResolver.resolve(declared.type()));
    return ColumnDefinition.of(column)
        .withNotNull(declared.notNull())
        .withDefault(defaultValue(column, declared.defaultValue()))
        .withOptions(OptionLists.toMap(declared.options()));
  }

  /// Checks that the expression fits the column. A bare string is stored with its type, as
  /// PostgreSQL shows it.
  ColumnDefinition.@Nullable DefaultValue defaultValue(
      Column column, @Nullable SourceText<Expression> value) {
    if (value == null) {
      return null;
    }
    Bindings.checkDefault(value.tree(), column, catalog);
    String sql = value.text();
    if (value.tree() instanceof Expression.Literal literal) {
      if (literal.kind() == Expression.LiteralKind.NULL) {
        return null;
      }
      if (literal.kind() == Expression.LiteralKind.STRING) {
        sql += "::" + TypeFunctions.formatType((long) column.type().oid(), (long) Type.NO_MODIFIER);
      }
    }
    return new ColumnDefinition.DefaultValue(catalog.transaction().newOid(), sql);
  }

  /// A query's columns, the first of them under new names.
  static List<Column> renamed(List<Column> columns, List<Identifier> names) {
    if (names.size() > columns.size()) {
      throw new OspreyException(SqlState.SYNTAX_ERROR, "too many column names were specified");
    }
    return IntStream.range(0, columns.size())
        .mapToObj(
            i ->
                i < names.size()
                    ? new Column(names.get(i).value(), columns.get(i).type())
                    : columns.get(i))
        .toList();
  }

  private List<ColumnDefinition> copy(TableElement.Like like, boolean constrained) {
    Directory directory = catalog.directory();
    Entry<RelationDefinition> source =
        directory
            .relation(like.table().parts())
            .orElseThrow(
                () ->
                    ObjectClass.RELATION
                        .missing(like.table().toString())
                        .at(like.table().position()));
    catalog.rights().require(Privilege.SELECT, source);
    List<ColumnDefinition> columns = new ArrayList<>();
    for (ColumnDefinition column : directory.columns(source)) {
      ColumnDefinition.DefaultValue value = like.withDefaults() ? column.defaultValue() : null;
      columns.add(
          column
              .withNotNull(constrained && column.notNull())
              .withDefault(
                  value == null
                      ? null
                      : new ColumnDefinition.DefaultValue(
                          catalog.transaction().newOid(), value.sql()))
              .withComment(like.withComments() ? column.comment() : null)
              .withOptions(Map.of()));
    }
    return columns;
  }

  private static OspreyException refusal(TableElement.Constraint constraint) {
    String feature =
        switch (constraint.kind()) {
          case PRIMARY_KEY, UNIQUE, CHECK, FOREIGN_KEY ->
              "a " + constraint.kind().name().replace('_', ' ') + " constraint";
          case IDENTITY -> "an identity column";
          case GENERATED -> "a generated column";
        };
    return OspreyException.unsupported(feature)
        .withHint(
            "Osprey enforces NOT NULL alone, and accepts no constraint that it does not enforce.")
        .at(constraint.position());
  }
}
