package osprey.planner.binder.query;

import static osprey.planner.binder.typing.Errors.error;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import osprey.catalog.lookup.Access;
import osprey.catalog.lookup.Relation;
import osprey.functions.call.CastContext;
import osprey.planner.algebra.TableUse;
import osprey.planner.ast.FromItem;
import osprey.planner.ast.QualifiedName;
import osprey.planner.ast.Query;
import osprey.planner.binder.tree.Node;
import osprey.planner.binder.tree.Scalar;
import osprey.planner.binder.tree.ScalarTrees;
import osprey.planner.binder.tree.Variable;
import osprey.planner.binder.typing.Errors;
import osprey.planner.parser.SqlParser;
import osprey.spi.error.SqlState;
import osprey.spi.type.Type;

/// Binds the items of a FROM clause.
final class FromBinder {
  /// Sees the entries to the left, which LATERAL items and functions may read.
  private final Scope scope;

  private final Context context;

  FromBinder(Scope scope) {
    this.scope = scope;
    this.context = scope.context();
  }

  /// The product of the items and, before them, the target of an UPDATE or DELETE.
  Source bind(List<FromItem> items, @Nullable Source target) {
    Source product = null;
    for (FromItem item : items) {
      product =
          product == null
              ? bind(item)
              : cross(product, new FromBinder(scope.seeing(product.entries())).bind(item));
    }
    if (product == null) {
      return target != null ? target : new Source(Node.oneRow(), List.of());
    }
    return target != null ? cross(target, product) : product;
  }

  private static Source cross(Source left, Source right) {
    return new Source(
        new Node.Join(FromItem.JoinKind.INNER, left.node(), right.node(), ScalarTrees.TRUE),
        Source.concat(left.entries(), right.entries()));
  }

  Source bind(FromItem item) {
    return switch (item) {
      case FromItem.Table table -> table(table);
      case FromItem.Subquery subquery -> {
        Query query =
            isLocked(subquery.alias(), null) ? subquery.query().lockingAll() : subquery.query();
        Node node =
            QueryBinder.bind(query, subquery.lateral() ? scope : scope.seeing(List.of()))
                .project(context.coercions);
        yield leaf(
            node, Entry.of(null, Field.of(node.columns(), scope.level().depth)), subquery.alias());
      }
      case FromItem.Functions functions -> {
        Source source = new FunctionBinder(scope.in(Clause.FROM_FUNCTION)).bind(functions);
        yield leaf(source.node(), source.entries().getFirst(), functions.alias());
      }
      case FromItem.JsonTable table -> {
        Source source =
            new JsonQueryBinder(scope.in(Clause.FROM_FUNCTION), table.search()).table(table);
        yield leaf(source.node(), source.entries().getFirst(), table.alias());
      }
      case FromItem.Join join -> new JoinBinder(scope).bind(join);
    };
  }

  /// Rows have no locks of their own, so locking some takes the lock that an UPDATE would.
  private boolean isLocked(FromItem.@Nullable Alias alias, @Nullable String name) {
    return scope.level().locks(alias == null ? name : alias.name().value());
  }

  private Source leaf(Node node, Entry entry, FromItem.@Nullable Alias alias) {
    Entry visible = entry.aliased(alias);
    Level level = scope.level();
    Stream.of(entry.name(), visible.name()).filter(Objects::nonNull).forEach(level.tableNames::add);
    for (Field field : visible.fields()) {
      if (field.value() instanceof Scalar.Reference reference) {
        level.columnNames.put(
            reference.variable(),
            Objects.requireNonNullElse(visible.name(), "unnamed_subquery") + "." + field.name());
      }
    }
    return new Source(node, List.of(visible));
  }

  private Source table(FromItem.Table table) {
    QualifiedName name = table.name();
    CommonTable common = name.qualifier().isEmpty() ? scope.commonTables().get(name.name()) : null;
    Relation relation =
        common == null
            ? context.resolve(
                name, isLocked(table.alias(), name.name()) ? Access.UPDATE : Access.READ)
            : null;
    if (table.sample() != null && (relation == null || relation.body() instanceof Relation.View)) {
      throw Errors.notSupported(
          name.position(), "TABLESAMPLE clause can only be applied to tables");
    }
    if (relation == null) {
      Rows rows = Objects.requireNonNull(common).read(name.position());
      List<Variable> visible = rows.node().columns().subList(0, rows.fields().size());
      return leaf(
          rows.node(),
          Entry.of(name.name(), Field.of(visible, scope.level().depth)),
          table.alias());
    }
    Source source = relation(relation, table.alias());
    return table.sample() == null
        ? source
        : new Source(
            new Node.Filter(
                source.node(), Samples.condition(table.sample(), source.fields(), scope)),
            source.entries());
  }

  /// The rows of a table or view. The node has its hidden columns too.
  Source relation(Relation relation, FromItem.@Nullable Alias alias) {
    List<Variable> columns = Variable.columnsOf(relation);
    List<Field> fields = new ArrayList<>();
    for (int i = 0; i < columns.size(); i++) {
      Relation.Attribute attribute = relation.columns().get(i);
      if (!attribute.hidden()) {
        fields.add(new Field(attribute.name(), columns.get(i).at(scope.level().depth)));
      }
    }
    Node node =
        switch (relation.body()) {
          case Relation.Rows _ -> new Node.Scan(new TableUse(relation), columns);
          case Relation.View view -> view(relation, view, columns);
        };
    return leaf(node, new Entry(relation.name(), relation, fields, true, false, null), alias);
  }

  private Node view(Relation relation, Relation.View view, List<Variable> columns) {
    Context inner = context.inside(relation, view.scope());
    Rows rows = QueryBinder.bind((Query) SqlParser.parse(view.sql()).getFirst(), Scope.root(inner));
    List<Scalar> values = new ArrayList<>();
    for (Variable column : columns) {
      // The columns of a Hive table can change under a view.
      Optional<Scalar> value =
          rows.fields().stream()
              .skip(values.size())
              .findFirst()
              .flatMap(
                  field ->
                      inner.coercions.coerce(field.value(), column.type(), CastContext.ASSIGNMENT));
      values.add(
          value.orElseThrow(
              () ->
                  error(
                      SqlState.INVALID_OBJECT_DEFINITION,
                      0,
                      "the query of view \"%s\" no longer gives its column \"%s\""
                          .formatted(relation.name(), column.name()))));
    }
    Node visible = new Node.Project(rows.node(), values, columns);
    return view.barrier()
        ? new Node.Sort(visible, List.of(), ScalarTrees.integer(Type.INT8, 0), null, false)
        : visible;
  }
}
