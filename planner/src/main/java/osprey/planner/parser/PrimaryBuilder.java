package osprey.planner.parser;

import com.google.common.base.Ascii;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;
import osprey.planner.ast.Expression;
import osprey.planner.ast.QualifiedName;
import osprey.planner.ast.Query;
import osprey.planner.ast.SortItem;
import osprey.planner.ast.TypeName;
import osprey.planner.ast.Window;
import osprey.planner.parser.PostgresParser.ArgumentContext;
import osprey.planner.parser.PostgresParser.ArrayElementsContext;
import osprey.planner.parser.PostgresParser.ArrayValueContext;
import osprey.planner.parser.PostgresParser.CallContext;
import osprey.planner.parser.PostgresParser.CallValueContext;
import osprey.planner.parser.PostgresParser.CaseValueContext;
import osprey.planner.parser.PostgresParser.CastCallContext;
import osprey.planner.parser.PostgresParser.CollationCallContext;
import osprey.planner.parser.PostgresParser.ColumnContext;
import osprey.planner.parser.PostgresParser.ConditionalCallContext;
import osprey.planner.parser.PostgresParser.ConstantContext;
import osprey.planner.parser.PostgresParser.DefaultValueContext;
import osprey.planner.parser.PostgresParser.EscapedContext;
import osprey.planner.parser.PostgresParser.ExpressionsContext;
import osprey.planner.parser.PostgresParser.ExtractCallContext;
import osprey.planner.parser.PostgresParser.FilterContext;
import osprey.planner.parser.PostgresParser.GroupingValueContext;
import osprey.planner.parser.PostgresParser.IndirectionContext;
import osprey.planner.parser.PostgresParser.IntervalLiteralContext;
import osprey.planner.parser.PostgresParser.JsonArrayQueryContext;
import osprey.planner.parser.PostgresParser.JsonCallContext;
import osprey.planner.parser.PostgresParser.JsonQueryContext;
import osprey.planner.parser.PostgresParser.NormalFormContext;
import osprey.planner.parser.PostgresParser.NormalizeCallContext;
import osprey.planner.parser.PostgresParser.OrderByContext;
import osprey.planner.parser.PostgresParser.OverContext;
import osprey.planner.parser.PostgresParser.OverlayCallContext;
import osprey.planner.parser.PostgresParser.ParameterValueContext;
import osprey.planner.parser.PostgresParser.ParenthesizedContext;
import osprey.planner.parser.PostgresParser.PatternMatchContext;
import osprey.planner.parser.PostgresParser.PositionCallContext;
import osprey.planner.parser.PostgresParser.PrefixedStringContext;
import osprey.planner.parser.PostgresParser.QueryContext;
import osprey.planner.parser.PostgresParser.RowValueContext;
import osprey.planner.parser.PostgresParser.ScalarSubqueryContext;
import osprey.planner.parser.PostgresParser.SessionValueCallContext;
import osprey.planner.parser.PostgresParser.StringContext;
import osprey.planner.parser.PostgresParser.SubqueryContext;
import osprey.planner.parser.PostgresParser.SubqueryTestContext;
import osprey.planner.parser.PostgresParser.SubstringCallContext;
import osprey.planner.parser.PostgresParser.TrimCallContext;
import osprey.planner.parser.PostgresParser.TypedLiteralContext;
import osprey.planner.parser.PostgresParser.WhenClauseContext;
import osprey.planner.parser.PostgresParser.WithinGroupContext;

/// Builds the expressions that need no operator: constants, names, constructors and calls.
abstract class PrimaryBuilder extends PostgresParserBaseVisitor<Expression> {
  private int depth;

  abstract Query query(QueryContext query);

  abstract List<SortItem> orderBy(@Nullable OrderByContext orderBy);

  abstract Window over(OverContext over);

  Expression expression(ParserRuleContext rule) {
    descend(1, rule);
    Expression expression = rule.accept(this);
    ascend(1);
    return expression;
  }

  /// Counts the levels of the tree being built, which later passes will recurse through.
  void descend(int levels, ParserRuleContext rule) {
    depth += levels;
    if (depth > SqlParser.MAX_NESTING) {
      throw SyntaxErrors.tooDeep(rule.getStart());
    }
  }

  void ascend(int levels) {
    depth -= levels;
  }

  @Nullable Expression optional(@Nullable ParserRuleContext rule) {
    return rule == null ? null : expression(rule);
  }

  List<Expression> expressions(@Nullable ExpressionsContext list) {
    return list == null ? List.of() : expressions(list.expression());
  }

  List<Expression> expressions(List<? extends ParserRuleContext> rules) {
    List<Expression> expressions = new ArrayList<>(rules.size());
    for (ParserRuleContext rule : rules) {
      expressions.add(expression(rule));
    }
    return expressions;
  }

  static Expression text(String text, int position) {
    return new Expression.Literal(Expression.LiteralKind.STRING, text, position);
  }

  static Expression call(String name, ParserRuleContext rule, Expression... arguments) {
    return Expression.FunctionCall.builtIn(name, List.of(arguments), Names.position(rule));
  }

  @Override
  public Expression visitConstant(ConstantContext constant) {
    Token token = constant.getStart();
    int position = Names.position(token);
    return switch (token.getType()) {
      case PostgresParser.INTEGER_NUMBER ->
          new Expression.Literal(Expression.LiteralKind.INTEGER, Names.number(token), position);
      case PostgresParser.DECIMAL_NUMBER ->
          new Expression.Literal(Expression.LiteralKind.DECIMAL, Names.number(token), position);
      case PostgresParser.NULL -> new Expression.Literal(Expression.LiteralKind.NULL, "", position);
      default ->
          new Expression.Literal(Expression.LiteralKind.BOOLEAN, Names.keyword(token), position);
    };
  }

  @Override
  public Expression visitString(StringContext string) {
    return text(Strings.of(string), Names.position(string));
  }

  @Override
  public Expression visitPrefixedString(PrefixedStringContext string) {
    if (string.BIT_STRING() != null) {
      throw SyntaxErrors.unsupported("type bit", string.getStart());
    }
    int position = Names.position(string);
    return new Expression.Cast(
        text(Strings.unquote(string.getText(), '\''), position),
        TypeNames.builtIn("bpchar", List.of(), position),
        position);
  }

  @Override
  public Expression visitDefaultValue(DefaultValueContext value) {
    return new Expression.Default(Names.position(value));
  }

  @Override
  public Expression visitParameterValue(ParameterValueContext parameter) {
    Token token = parameter.getStart();
    int number = Names.integer(token.getText().substring(1), token);
    return indirect(
        new Expression.Parameter(number, Names.position(token)), parameter.indirection());
  }

  @Override
  public Expression visitParenthesized(ParenthesizedContext parenthesized) {
    List<Expression> items = expressions(parenthesized.expressions());
    Expression value =
        items.size() == 1
            ? items.getFirst()
            : new Expression.RowConstructor(items, false, Names.position(parenthesized));
    return indirect(value, parenthesized.indirection());
  }

  @Override
  public Expression visitScalarSubquery(ScalarSubqueryContext subquery) {
    return indirect(
        subquery(Expression.SubqueryKind.SCALAR, subquery.subquery(), subquery),
        subquery.indirection());
  }

  @Override
  public Expression visitSubqueryTest(SubqueryTestContext test) {
    var kind =
        test.EXISTS() != null ? Expression.SubqueryKind.EXISTS : Expression.SubqueryKind.ARRAY;
    return subquery(kind, test.subquery(), test);
  }

  private Expression subquery(
      Expression.SubqueryKind kind, SubqueryContext subquery, ParserRuleContext whole) {
    return new Expression.Subquery(
        kind, query(subquery.query()), Names.source(whole), Names.position(whole));
  }

  @Override
  public Expression visitArrayValue(ArrayValueContext array) {
    return new Expression.ArrayConstructor(elements(array.arrayElements()), Names.position(array));
  }

  @Override
  public Expression visitArrayElements(ArrayElementsContext array) {
    return new Expression.ArrayConstructor(elements(array), Names.position(array));
  }

  private List<Expression> elements(ArrayElementsContext array) {
    return array.expressions() != null
        ? expressions(array.expressions())
        : expressions(array.arrayElements());
  }

  @Override
  public Expression visitRowValue(RowValueContext row) {
    return new Expression.RowConstructor(expressions(row.expressions()), true, Names.position(row));
  }

  @Override
  public Expression visitGroupingValue(GroupingValueContext grouping) {
    return new Expression.Grouping(expressions(grouping.expressions()), Names.position(grouping));
  }

  @Override
  public Expression visitCaseValue(CaseValueContext value) {
    List<Expression.When> branches = new ArrayList<>();
    for (WhenClauseContext when : value.whenClause()) {
      branches.add(
          new Expression.When(
              expression(when.expression(0)),
              expression(when.expression(1)),
              Names.position(when)));
    }
    return new Expression.Case(
        optional(value.subject), branches, optional(value.otherwise), Names.position(value));
  }

  @Override
  public Expression visitIntervalLiteral(IntervalLiteralContext literal) {
    List<Integer> precision =
        literal.INTEGER_NUMBER() == null
            ? List.of()
            : List.of(Names.integer(literal.INTEGER_NUMBER()));
    return typedLiteral(
        TypeNames.interval(literal.intervalFields(), precision, Names.position(literal)),
        literal.string());
  }

  @Override
  public Expression visitTypedLiteral(TypedLiteralContext literal) {
    TypeName type =
        literal.keywordType() != null
            ? TypeNames.ofLiteral(literal.keywordType())
            : new TypeName(Names.qualified(literal.functionName()), List.of(), false);
    return typedLiteral(type, literal.string());
  }

  private Expression typedLiteral(TypeName type, StringContext text) {
    return new Expression.Cast(visitString(text), type, type.position());
  }

  @Override
  public Expression visitColumn(ColumnContext column) {
    int position = Names.position(column);
    List<String> parts = new ArrayList<>(2);
    parts.add(Names.text(column.identifier()));
    List<IndirectionContext> steps = column.indirection();
    int used = 0;
    while (used < steps.size() && steps.get(used).label() != null) {
      parts.add(Names.text(steps.get(used++).label()));
    }
    if (used == steps.size() - 1 && steps.getLast().STAR() != null) {
      return new Expression.Star(parts, position);
    }
    return indirect(
        new Expression.ColumnReference(new QualifiedName(parts, position)),
        steps.subList(used, steps.size()));
  }

  /// Applies field selections and subscripts. Adjacent subscripts address one array together.
  private Expression indirect(Expression base, List<IndirectionContext> steps) {
    if (steps.size() > SqlParser.MAX_NESTING) {
      throw SyntaxErrors.tooDeep(steps.getFirst().getStart());
    }
    Expression value = base;
    int i = 0;
    while (i < steps.size()) {
      if (steps.get(i).DOT() != null) {
        value =
            new Expression.FieldSelection(
                value, Names.optionalText(steps.get(i++).label()), base.position());
        continue;
      }
      List<Expression.Index> indexes = new ArrayList<>();
      for (; i < steps.size() && steps.get(i).DOT() == null; i++) {
        IndirectionContext step = steps.get(i);
        boolean slice = step.COLON() != null;
        indexes.add(
            new Expression.Index(
                optional(step.lower), optional(slice ? step.upper : step.index), slice));
      }
      value = new Expression.Subscript(value, indexes, base.position());
    }
    return value;
  }

  @Override
  public Expression visitCallValue(CallValueContext value) {
    if (value.string() == null) {
      return call(value.call(), value.withinGroup(), value.filter(), value.over());
    }
    List<Integer> modifiers =
        value.call().argument().stream()
            .map(argument -> Names.integer(argument.getText(), argument.getStart()))
            .toList();
    return typedLiteral(
        new TypeName(Names.qualified(value.call().functionName()), modifiers, false),
        value.string());
  }

  @Override
  public Expression visitCall(CallContext call) {
    return call(call, null, null, null);
  }

  private Expression call(
      CallContext call,
      @Nullable WithinGroupContext withinGroup,
      @Nullable FilterContext filter,
      @Nullable OverContext over) {
    List<Expression> arguments = new ArrayList<>();
    boolean variadic = false;
    for (ArgumentContext argument : call.argument()) {
      if (variadic) {
        throw SyntaxErrors.near(argument.getStart());
      }
      variadic = argument.VARIADIC() != null;
      Expression value = expression(argument.expression());
      String name = Names.optionalText(argument.typeOrFunctionIdentifier());
      arguments.add(
          name == null
              ? value
              : new Expression.NamedArgument(name, value, Names.position(argument)));
    }
    if (withinGroup != null && (call.orderBy() != null || call.DISTINCT() != null)) {
      String clause = call.orderBy() != null ? "multiple ORDER BY clauses" : "DISTINCT";
      throw SyntaxErrors.of("cannot use " + clause + " with WITHIN GROUP", withinGroup.getStart());
    }
    var aggregation =
        new Expression.Aggregation(
            call.STAR() != null,
            call.DISTINCT() != null,
            orderBy(withinGroup != null ? withinGroup.orderBy() : call.orderBy()),
            withinGroup != null,
            filter == null ? null : expression(filter.expression()));
    return new Expression.FunctionCall(
        Names.qualified(call.functionName()),
        arguments,
        variadic,
        aggregation,
        over == null ? null : over(over));
  }

  @Override
  public Expression visitJsonCall(JsonCallContext json) {
    return new SqlJsonBuilder(this).constructor(json);
  }

  @Override
  public Expression visitJsonArrayQuery(JsonArrayQueryContext json) {
    return new SqlJsonBuilder(this).arrayOfQuery(json);
  }

  @Override
  public Expression visitJsonQuery(JsonQueryContext json) {
    return new SqlJsonBuilder(this).query(json);
  }

  @Override
  public Expression visitCastCall(CastCallContext cast) {
    return new Expression.Cast(
        expression(cast.expression()), TypeNames.of(cast.typeName()), Names.position(cast));
  }

  @Override
  public Expression visitConditionalCall(ConditionalCallContext call) {
    var kind = Expression.ConditionalKind.valueOf(Ascii.toUpperCase(call.name.getText()));
    List<Expression> operands =
        expressions(
            call.expressions() != null ? call.expressions().expression() : call.expression());
    return new Expression.Conditional(kind, operands, Names.position(call));
  }

  @Override
  public Expression visitExtractCall(ExtractCallContext call) {
    Expression field =
        call.string() != null
            ? visitString(call.string())
            : text(Names.text(call.identifier()), Names.position(call.identifier()));
    return call("extract", call, field, expression(call.expression()));
  }

  @Override
  public Expression visitPositionCall(PositionCallContext call) {
    return call("position", call, expression(call.operand(1)), expression(call.operand(0)));
  }

  @Override
  public Expression visitSubstringCall(SubstringCallContext call) {
    if (call.getChildCount() == 4
        && call.source instanceof PatternMatchContext match
        && match.SIMILAR() != null
        && match.TO() == null
        && match.expression(1) instanceof EscapedContext pattern) {
      return call(
          "substring",
          call,
          expression(match.expression(0)),
          expression(pattern.expression(0)),
          expression(pattern.expression(1)));
    }
    int position = Names.position(call);
    List<Expression> arguments = new ArrayList<>();
    arguments.add(expression(call.source));
    arguments.addAll(expressions(call.expressions()));
    if (call.from != null) {
      arguments.add(expression(call.from));
      if (call.count != null) {
        arguments.add(expression(call.count));
      }
    } else if (call.count != null) {
      arguments.add(new Expression.Literal(Expression.LiteralKind.INTEGER, "1", position));
      arguments.add(
          new Expression.Cast(
              expression(call.count), TypeNames.builtIn("int4", List.of(), position), position));
    }
    return Expression.FunctionCall.builtIn("substring", arguments, position);
  }

  @Override
  public Expression visitOverlayCall(OverlayCallContext call) {
    return Expression.FunctionCall.builtIn(
        "overlay", expressions(call.expression()), Names.position(call));
  }

  @Override
  public Expression visitTrimCall(TrimCallContext call) {
    List<Expression> arguments = new ArrayList<>(expressions(call.after));
    arguments.addAll(expressions(call.before));
    String name = call.LEADING() != null ? "ltrim" : call.TRAILING() != null ? "rtrim" : "btrim";
    return Expression.FunctionCall.builtIn(name, arguments, Names.position(call));
  }

  @Override
  public Expression visitNormalizeCall(NormalizeCallContext call) {
    return call(
        "normalize", call, expression(call.expression()), normalForm(call.normalForm(), call));
  }

  static Expression normalForm(@Nullable NormalFormContext form, ParserRuleContext rule) {
    return text(form == null ? "NFC" : Ascii.toUpperCase(form.getText()), Names.position(rule));
  }

  @Override
  public Expression visitCollationCall(CollationCallContext call) {
    return call("pg_collation_for", call, expression(call.expression()));
  }

  @Override
  public Expression visitSessionValueCall(SessionValueCallContext call) {
    Integer precision = call.INTEGER_NUMBER() == null ? null : Names.integer(call.INTEGER_NUMBER());
    return new Expression.SessionValue(Names.keyword(call.name), precision, Names.position(call));
  }
}
