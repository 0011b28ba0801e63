package osprey.planner.parser;

import com.google.common.base.Ascii;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;
import osprey.planner.ast.Expression;
import osprey.planner.ast.FromItem;
import osprey.planner.ast.GroupBy;
import osprey.planner.ast.Identifier;
import osprey.planner.ast.QualifiedName;
import osprey.planner.ast.Query;
import osprey.planner.ast.QueryBody;
import osprey.planner.ast.SortItem;
import osprey.planner.ast.Window;
import osprey.planner.parser.PostgresParser.AliasContext;
import osprey.planner.parser.PostgresParser.CommonTableContext;
import osprey.planner.parser.PostgresParser.CycleContext;
import osprey.planner.parser.PostgresParser.DataStatementContext;
import osprey.planner.parser.PostgresParser.FrameBoundContext;
import osprey.planner.parser.PostgresParser.FrameContext;
import osprey.planner.parser.PostgresParser.FromListContext;
import osprey.planner.parser.PostgresParser.FunctionAliasContext;
import osprey.planner.parser.PostgresParser.FunctionTableContext;
import osprey.planner.parser.PostgresParser.GroupByContext;
import osprey.planner.parser.PostgresParser.GroupingElementContext;
import osprey.planner.parser.PostgresParser.IdentifierContext;
import osprey.planner.parser.PostgresParser.IntoContext;
import osprey.planner.parser.PostgresParser.JoinContext;
import osprey.planner.parser.PostgresParser.JoinedTableContext;
import osprey.planner.parser.PostgresParser.JsonTableContext;
import osprey.planner.parser.PostgresParser.LimitContext;
import osprey.planner.parser.PostgresParser.LockedTablesContext;
import osprey.planner.parser.PostgresParser.LockingContext;
import osprey.planner.parser.PostgresParser.NamedTableContext;
import osprey.planner.parser.PostgresParser.NestedJoinContext;
import osprey.planner.parser.PostgresParser.NestedQueryContext;
import osprey.planner.parser.PostgresParser.OrderByContext;
import osprey.planner.parser.PostgresParser.OrderedQueryContext;
import osprey.planner.parser.PostgresParser.OverContext;
import osprey.planner.parser.PostgresParser.QueryBodyContext;
import osprey.planner.parser.PostgresParser.QueryContext;
import osprey.planner.parser.PostgresParser.RowsFromItemContext;
import osprey.planner.parser.PostgresParser.SampleContext;
import osprey.planner.parser.PostgresParser.SearchContext;
import osprey.planner.parser.PostgresParser.SelectContext;
import osprey.planner.parser.PostgresParser.SelectItemContext;
import osprey.planner.parser.PostgresParser.SelectItemsContext;
import osprey.planner.parser.PostgresParser.SetOperationContext;
import osprey.planner.parser.PostgresParser.SortItemContext;
import osprey.planner.parser.PostgresParser.SubqueryTableContext;
import osprey.planner.parser.PostgresParser.TableFunctionContext;
import osprey.planner.parser.PostgresParser.TablePrimaryContext;
import osprey.planner.parser.PostgresParser.TypeNameContext;
import osprey.planner.parser.PostgresParser.TypedColumnsContext;
import osprey.planner.parser.PostgresParser.ValuesContext;
import osprey.planner.parser.PostgresParser.WhereContext;
import osprey.planner.parser.PostgresParser.WholeTableContext;
import osprey.planner.parser.PostgresParser.WindowContext;
import osprey.planner.parser.PostgresParser.WithContext;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;

/// Builds queries, and the expressions within them.
final class QueryBuilder extends ExpressionBuilder {
  /// A query weighs as several levels of an expression, since each pass takes more stack for it.
  private static final int QUERY_LEVELS = 5;

  private static final int JOIN_LEVELS = 2;

  private @Nullable IntoContext allowedInto;

  /// Lets this one INTO clause pass, which the caller turns into CREATE TABLE AS.
  void allow(@Nullable IntoContext into) {
    allowedInto = into;
  }

  @Override
  Query query(QueryContext query) {
    return query(query.with(), query.orderedQuery());
  }

  Query query(DataStatementContext statement, String place) {
    if (statement.orderedQuery() == null) {
      throw SyntaxErrors.unsupported(
          "a data-modifying statement in " + place, statement.getStart());
    }
    return query(statement.with(), statement.orderedQuery());
  }

  Query query(@Nullable WithContext with, OrderedQueryContext query) {
    descend(QUERY_LEVELS, query);
    Query.With commonTables = with(with);
    Query inner = Query.of(body(query.queryBody()));
    LimitContext limit = query.limit();
    var result =
        new Query(
            commonTables == null
                ? inner.with()
                : once(commonTables, inner.with() != null, "WITH", query),
            inner.body(),
            query.orderBy() == null
                ? inner.orderBy()
                : once(
                    orderBy(query.orderBy()),
                    !inner.orderBy().isEmpty(),
                    "ORDER BY",
                    query.orderBy()),
            query.offset() == null
                ? inner.offset()
                : once(
                    expression(query.offset().expression()),
                    inner.offset() != null,
                    "OFFSET",
                    query.offset()),
            limit == null || limit.ALL() != null
                ? inner.limit()
                : once(limit(limit), inner.limit() != null, "LIMIT", limit),
            inner.withTies() || (limit != null && limit.TIES() != null),
            Stream.concat(
                    inner.locking().stream(),
                    query.locking().stream()
                        .filter(locking -> locking.READ() == null)
                        .map(QueryBuilder::locking))
                .toList());
    ascend(QUERY_LEVELS);
    if (result.withTies() && result.orderBy().isEmpty()) {
      throw SyntaxErrors.of(
          "WITH TIES cannot be specified without ORDER BY clause", query.getStop());
    }
    return result;
  }

  private static Query.Locking locking(LockingContext locking) {
    LockedTablesContext tables = locking.lockedTables();
    if (tables.NOWAIT() != null || tables.LOCKED() != null) {
      throw SyntaxErrors.unsupported(
          tables.NOWAIT() != null ? "NOWAIT" : "SKIP LOCKED", tables.getStop());
    }
    return new Query.Locking(
        tables.OF() == null
            ? List.of()
            : tables.qualifiedNames().qualifiedName().stream().map(Names::qualified).toList());
  }

  /// Clauses outside parentheses belong to the query inside them, which cannot have them twice.
  private static <T> T once(T clause, boolean repeated, String name, ParserRuleContext rule) {
    if (repeated) {
      throw SyntaxErrors.of("multiple " + name + " clauses not allowed", rule.getStart());
    }
    return clause;
  }

  private Expression limit(LimitContext limit) {
    Expression count = optional(limit.LIMIT() != null ? limit.expression() : limit.operand());
    return count != null
        ? count
        : new Expression.Literal(Expression.LiteralKind.INTEGER, "1", Names.position(limit));
  }

  Query.@Nullable With with(@Nullable WithContext with) {
    if (with == null) {
      return null;
    }
    List<Query.CommonTable> tables = new ArrayList<>();
    for (CommonTableContext table : with.commonTable()) {
      Boolean materialized = table.MATERIALIZED() == null ? null : table.NOT() == null;
      tables.add(
          new Query.CommonTable(
              Names.identifier(table.identifier()),
              Names.columns(table.columnList()),
              materialized,
              query(table.dataStatement(), "WITH"),
              search(table.search()),
              cycle(table.cycle())));
    }
    return new Query.With(with.RECURSIVE() != null, tables);
  }

  private static Query.@Nullable Search search(@Nullable SearchContext search) {
    return search == null
        ? null
        : new Query.Search(
            search.BREADTH() != null,
            Names.identifiers(search.identifiers()),
            Names.identifier(search.identifier()));
  }

  private Query.@Nullable Cycle cycle(@Nullable CycleContext cycle) {
    if (cycle == null) {
      return null;
    }
    List<Expression> marks =
        cycle.TO() != null
            ? expressions(cycle.primary())
            : Stream.of("true", "false")
                .<Expression>map(
                    text ->
                        new Expression.Literal(
                            Expression.LiteralKind.BOOLEAN, text, Names.position(cycle)))
                .toList();
    return new Query.Cycle(
        Names.identifiers(cycle.identifiers()),
        Names.identifier(cycle.identifier(0)),
        marks.getFirst(),
        marks.getLast(),
        Names.identifier(cycle.identifier(1)));
  }

  private QueryBody body(QueryBodyContext body) {
    return switch (body) {
      case SelectContext select -> select(select);
      case ValuesContext values ->
          new QueryBody.Values(values.expressions().stream().map(this::expressions).toList());
      case WholeTableContext table -> selectColumns(Names.relation(table.relation()), List.of());
      case NestedQueryContext nested -> query(nested.subquery().query());
      default -> setOperation((SetOperationContext) body);
    };
  }

  /// `SELECT columns FROM table`, or all its columns if none is given.
  static QueryBody selectColumns(QualifiedName table, List<Identifier> columns) {
    List<QueryBody.SelectItem> items = new ArrayList<>();
    for (Identifier column : columns) {
      items.add(
          new QueryBody.SelectItem(
              new Expression.ColumnReference(QualifiedName.of(column.value(), column.position())),
              null));
    }
    if (items.isEmpty()) {
      items.add(new QueryBody.SelectItem(new Expression.Star(List.of(), table.position()), null));
    }
    return QueryBody.Select.of(items, List.of(new FromItem.Table(table, null, null)));
  }

  private QueryBody setOperation(SetOperationContext last) {
    boolean all = last.ALL() != null;
    List<QueryBodyContext> rules = new ArrayList<>();
    QueryBodyContext rest = last;
    while (rest instanceof SetOperationContext operation
        && operation.operator.getType() == last.operator.getType()
        && (operation.ALL() != null) == all) {
      rules.add(operation.queryBody(1));
      rest = operation.queryBody(0);
    }
    rules.add(rest);
    descend(QUERY_LEVELS, last);
    List<QueryBody> operands = new ArrayList<>();
    for (QueryBodyContext rule : rules.reversed()) {
      operands.add(body(rule));
    }
    ascend(QUERY_LEVELS);
    return new QueryBody.SetOperation(
        QueryBody.SetOperator.valueOf(Ascii.toUpperCase(last.operator.getText())), all, operands);
  }

  private QueryBody select(SelectContext select) {
    if (select.into() != null && !select.into().equals(allowedInto)) {
      throw SyntaxErrors.of(
          "SELECT ... INTO is not allowed here", select.into().qualifiedName().getStart());
    }
    GroupByContext groupBy = select.groupBy();
    return new QueryBody.Select(
        select.DISTINCT() != null && select.distinctOn == null,
        expressions(select.distinctOn),
        items(select.selectItems()),
        from(select.fromList()),
        where(select.where()),
        groupBy == null
            ? null
            : new GroupBy(groupBy.DISTINCT() != null, groupingElements(groupBy.groupingElement())),
        optional(select.having),
        select.namedWindow().stream()
            .map(
                named ->
                    new Window.Named(Names.identifier(named.identifier()), window(named.window())))
            .toList());
  }

  List<QueryBody.SelectItem> items(@Nullable SelectItemsContext list) {
    List<QueryBody.SelectItem> items = new ArrayList<>();
    for (SelectItemContext item : list == null ? List.<SelectItemContext>of() : list.selectItem()) {
      Expression value =
          item.STAR() != null
              ? new Expression.Star(List.of(), Names.position(item))
              : expression(item.expression());
      items.add(
          new QueryBody.SelectItem(
              value, Names.optionalText(item.label() != null ? item.label() : item.bareLabel())));
    }
    return items;
  }

  @Nullable Expression where(@Nullable WhereContext where) {
    return where == null ? null : expression(where.expression());
  }

  private List<GroupBy.Element> groupingElements(List<GroupingElementContext> elements) {
    return elements.stream().map(this::groupingElement).toList();
  }

  private GroupBy.Element groupingElement(GroupingElementContext element) {
    if (element.SETS() != null) {
      descend(QUERY_LEVELS, element);
      var sets = new GroupBy.GroupingSets(groupingElements(element.groupingElement()));
      ascend(QUERY_LEVELS);
      return sets;
    }
    if (element.expression() == null) {
      return new GroupBy.Keys(List.of());
    }
    Expression key = expression(element.expression());
    String opening = Names.keyword(element.getStart());
    if (key instanceof Expression.FunctionCall call
        && call.name().parts().equals(List.of(opening))
        && (opening.equals("rollup") || opening.equals("cube"))) {
      List<GroupBy.Keys> keys = call.arguments().stream().map(QueryBuilder::keys).toList();
      return opening.equals("rollup")
          ? new GroupBy.Rollup(keys)
          : new GroupBy.Cube(keys, call.position());
    }
    return keys(key);
  }

  private static GroupBy.Keys keys(Expression key) {
    return new GroupBy.Keys(
        key instanceof Expression.RowConstructor row && !row.explicit()
            ? row.fields()
            : List.of(key));
  }

  @Override
  List<SortItem> orderBy(@Nullable OrderByContext orderBy) {
    return orderBy == null ? List.of() : orderBy.sortItem().stream().map(this::sortItem).toList();
  }

  private SortItem sortItem(SortItemContext item) {
    String using = item.INEQUALITY() == null ? "<" : item.INEQUALITY().getText();
    if (using.length() > 1) {
      throw new OspreyException(
              SqlState.WRONG_OBJECT_TYPE,
              "operator %s is not a valid ordering operator".formatted(using))
          .at(Names.position(item.INEQUALITY().getSymbol()));
    }
    boolean descending = item.DESC() != null || using.equals(">");
    return new SortItem(
        expression(item.expression()),
        descending,
        item.NULLS() == null ? descending : item.FIRST() != null);
  }

  @Override
  Window over(OverContext over) {
    return over.window() != null
        ? window(over.window())
        : new Window(
            Names.identifier(over.identifier()),
            true,
            List.of(),
            List.of(),
            null,
            Names.position(over.identifier()));
  }

  private Window window(WindowContext window) {
    return new Window(
        Names.optionalIdentifier(window.identifier()),
        false,
        expressions(window.expressions()),
        orderBy(window.orderBy()),
        window.frame() == null ? null : frame(window.frame()),
        Names.position(window));
  }

  private Window.Frame frame(FrameContext frame) {
    Window.Bound start = bound(frame.frameBound(0));
    Window.Bound end =
        frame.BETWEEN() == null
            ? new Window.Bound(Window.BoundKind.CURRENT_ROW, null)
            : bound(frame.frameBound(1));
    String problem = frameProblem(start.kind(), end.kind());
    if (problem != null) {
      throw new OspreyException(SqlState.WINDOWING_ERROR, problem)
          .at(Names.position(frame.frameBound().getLast()));
    }
    String exclusion =
        frame.frameExclusion() == null
            ? "exclude no others"
            : Names.keywords(frame.frameExclusion());
    return new Window.Frame(
        Window.Unit.valueOf(Ascii.toUpperCase(frame.unit.getText())),
        start,
        end,
        Window.Exclusion.valueOf(
            Ascii.toUpperCase(exclusion.substring("exclude ".length()).replace(' ', '_'))));
  }

  private static @Nullable String frameProblem(Window.BoundKind start, Window.BoundKind end) {
    if (start == Window.BoundKind.UNBOUNDED_FOLLOWING) {
      return "frame start cannot be UNBOUNDED FOLLOWING";
    }
    if (end == Window.BoundKind.UNBOUNDED_PRECEDING) {
      return "frame end cannot be UNBOUNDED PRECEDING";
    }
    if (start.compareTo(end) > 0) {
      return "frame starting from %s row cannot have preceding rows"
          .formatted(start == Window.BoundKind.CURRENT_ROW ? "current" : "following");
    }
    return null;
  }

  private Window.Bound bound(FrameBoundContext bound) {
    if (bound.CURRENT() != null) {
      return new Window.Bound(Window.BoundKind.CURRENT_ROW, null);
    }
    String kind =
        (bound.UNBOUNDED() != null ? "UNBOUNDED_" : "")
            + Ascii.toUpperCase(bound.getStop().getText());
    return new Window.Bound(Window.BoundKind.valueOf(kind), optional(bound.expression()));
  }

  List<FromItem> from(@Nullable FromListContext list) {
    if (list == null) {
      return List.of();
    }
    List<JoinedTableContext> tables = list.joinedTable();
    descend(JOIN_LEVELS * (tables.size() - 1), list);
    List<FromItem> items = tables.stream().map(this::joined).toList();
    ascend(JOIN_LEVELS * (tables.size() - 1));
    return items;
  }

  private FromItem joined(JoinedTableContext joined) {
    List<JoinContext> joins = joined.join();
    descend(JOIN_LEVELS * joins.size(), joined);
    FromItem left = table(joined.tablePrimary());
    for (JoinContext join : joins) {
      var kind =
          join.joinKind() == null
              ? FromItem.JoinKind.INNER
              : FromItem.JoinKind.valueOf(Ascii.toUpperCase(join.joinKind().getStart().getText()));
      FromItem right =
          join.joinedTable() != null ? joined(join.joinedTable()) : table(join.tablePrimary());
      left = new FromItem.Join(kind, left, right, condition(join), null);
    }
    ascend(JOIN_LEVELS * joins.size());
    return left;
  }

  private FromItem.JoinCondition condition(JoinContext join) {
    if (join.ON() != null) {
      return new FromItem.On(expression(join.expression()));
    }
    if (join.USING() != null) {
      return new FromItem.Using(
          Names.columns(join.columnList()), Names.optionalIdentifier(join.identifier()));
    }
    return join.NATURAL() != null ? new FromItem.Natural() : new FromItem.Cross();
  }

  private FromItem table(TablePrimaryContext table) {
    return switch (table) {
      case NamedTableContext named ->
          new FromItem.Table(
              Names.relation(named.relation()),
              alias(named.alias()),
              named.sample() == null ? null : sample(named.sample()));
      case SubqueryTableContext subquery ->
          new FromItem.Subquery(
              query(subquery.subquery().query()),
              subquery.LATERAL() != null,
              alias(subquery.alias()));
      case JsonTableContext json -> new SqlJsonBuilder(this).table(json, alias(json.alias()));
      case FunctionTableContext functions -> functions(functions);
      default -> nestedJoin((NestedJoinContext) table);
    };
  }

  private FromItem nestedJoin(NestedJoinContext nested) {
    if (!(joined(nested.joinedTable()) instanceof FromItem.Join join) || join.alias() != null) {
      throw SyntaxErrors.near(nested.CLOSE_PARENTHESIS().getSymbol());
    }
    return new FromItem.Join(
        join.kind(), join.left(), join.right(), join.condition(), alias(nested.alias()));
  }

  private FromItem.Sample sample(SampleContext sample) {
    return new FromItem.Sample(
        Names.identifier(sample.identifier()),
        expressions(sample.expressions()),
        optional(sample.expression()));
  }

  private FromItem functions(FunctionTableContext table) {
    FunctionAliasContext alias = table.functionAlias();
    TypedColumnsContext sharedColumns = alias == null ? null : alias.typedColumns();
    List<FromItem.TableFunction> functions = new ArrayList<>();
    if (table.tableFunction() != null) {
      functions.add(function(table.tableFunction(), sharedColumns));
    }
    for (RowsFromItemContext item : table.rowsFromItem()) {
      functions.add(
          function(
              item.tableFunction(),
              item.typedColumns() != null ? item.typedColumns() : sharedColumns));
    }
    if (sharedColumns != null && (functions.size() > 1 || table.ORDINALITY() != null)) {
      String clause =
          functions.size() > 1 ? "ROWS FROM() with multiple functions" : "WITH ORDINALITY";
      throw SyntaxErrors.of(
          clause + " cannot be used with a column definition list", sharedColumns.getStart());
    }
    FromItem.Alias name =
        alias == null
            ? null
            : alias.identifier() != null
                ? new FromItem.Alias(Names.identifier(alias.identifier()), List.of())
                : alias(alias.alias());
    return new FromItem.Functions(functions, table.ORDINALITY() != null, name);
  }

  private FromItem.TableFunction function(
      TableFunctionContext function, @Nullable TypedColumnsContext definitions) {
    List<FromItem.TypedColumn> columns = new ArrayList<>();
    if (definitions != null) {
      List<TypeNameContext> types = definitions.typeName();
      for (IdentifierContext name : definitions.identifier()) {
        columns.add(
            new FromItem.TypedColumn(
                Names.identifier(name), TypeNames.of(types.get(columns.size()))));
      }
    }
    return new FromItem.TableFunction(expression(function), columns);
  }

  private static FromItem.@Nullable Alias alias(@Nullable AliasContext alias) {
    return alias == null
        ? null
        : new FromItem.Alias(
            Names.identifier(alias.identifier()), Names.columns(alias.columnList()));
  }
}
