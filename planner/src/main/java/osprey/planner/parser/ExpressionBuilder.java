package osprey.planner.parser;

import com.google.common.base.Ascii;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;
import osprey.planner.ast.Expression;
import osprey.planner.ast.QualifiedName;
import osprey.planner.parser.PostgresParser.ArithmeticContext;
import osprey.planner.parser.PostgresParser.AtLocalContext;
import osprey.planner.parser.PostgresParser.AtTimeZoneContext;
import osprey.planner.parser.PostgresParser.AtTimeZoneOperandContext;
import osprey.planner.parser.PostgresParser.BetweenContext;
import osprey.planner.parser.PostgresParser.BinaryOperandContext;
import osprey.planner.parser.PostgresParser.CastOperandContext;
import osprey.planner.parser.PostgresParser.CollatedContext;
import osprey.planner.parser.PostgresParser.ComparisonContext;
import osprey.planner.parser.PostgresParser.ConjunctionContext;
import osprey.planner.parser.PostgresParser.DisjunctionContext;
import osprey.planner.parser.PostgresParser.DistinctFromContext;
import osprey.planner.parser.PostgresParser.EscapedContext;
import osprey.planner.parser.PostgresParser.ExpressionContext;
import osprey.planner.parser.PostgresParser.InContext;
import osprey.planner.parser.PostgresParser.JsonTestContext;
import osprey.planner.parser.PostgresParser.NegationContext;
import osprey.planner.parser.PostgresParser.NormalizedTestContext;
import osprey.planner.parser.PostgresParser.OtherOperationContext;
import osprey.planner.parser.PostgresParser.OtherOperatorContext;
import osprey.planner.parser.PostgresParser.OverlapsContext;
import osprey.planner.parser.PostgresParser.PatternMatchContext;
import osprey.planner.parser.PostgresParser.PrefixOperandContext;
import osprey.planner.parser.PostgresParser.PrefixOperationContext;
import osprey.planner.parser.PostgresParser.PrimaryExpressionContext;
import osprey.planner.parser.PostgresParser.QuantifiedComparisonContext;
import osprey.planner.parser.PostgresParser.QuantifiedContext;
import osprey.planner.parser.PostgresParser.QuantifiedLikeContext;
import osprey.planner.parser.PostgresParser.QuantifiedOperationContext;
import osprey.planner.parser.PostgresParser.SignedContext;
import osprey.planner.parser.PostgresParser.SignedOperandContext;
import osprey.planner.parser.PostgresParser.TruthTestContext;
import osprey.planner.parser.PostgresParser.TypeNameContext;
import osprey.planner.parser.PostgresParser.TypecastContext;

/// Builds the expressions that operators make.
abstract class ExpressionBuilder extends PrimaryBuilder {
  @Override
  public Expression visitPrimaryExpression(PrimaryExpressionContext rule) {
    return rule.primary().accept(this);
  }

  @Override
  public Expression visitTypecast(TypecastContext cast) {
    return cast(cast.expression(), cast.TYPECAST(), cast.typeName());
  }

  @Override
  public Expression visitCastOperand(CastOperandContext cast) {
    return cast(cast.operand(), cast.TYPECAST(), cast.typeName());
  }

  private Expression cast(ParserRuleContext operand, TerminalNode symbol, TypeNameContext type) {
    return new Expression.Cast(expression(operand), TypeNames.of(type), position(symbol));
  }

  @Override
  public Expression visitSigned(SignedContext signed) {
    return signed(signed.sign, expression(signed.expression()));
  }

  @Override
  public Expression visitSignedOperand(SignedOperandContext signed) {
    return signed(signed.sign, expression(signed.operand()));
  }

  /// A minus sign becomes part of a number, so that the lowest integer is an integer.
  private static Expression signed(Token sign, Expression operand) {
    if (sign.getType() == PostgresParser.MINUS
        && operand instanceof Expression.Literal(var kind, String digits, _)
        && (kind == Expression.LiteralKind.INTEGER || kind == Expression.LiteralKind.DECIMAL)) {
      return new Expression.Literal(
          kind, digits.startsWith("-") ? digits.substring(1) : "-" + digits, Names.position(sign));
    }
    return new Expression.Operation(operator(sign), null, operand);
  }

  @Override
  public Expression visitCollated(CollatedContext collated) {
    return new Expression.Collate(
        expression(collated.expression()),
        Names.qualified(collated.qualifiedName()),
        position(collated.COLLATE()));
  }

  @Override
  public Expression visitAtTimeZone(AtTimeZoneContext at) {
    return call("timezone", at, expression(at.expression(1)), expression(at.expression(0)));
  }

  @Override
  public Expression visitAtTimeZoneOperand(AtTimeZoneOperandContext at) {
    return call("timezone", at, expression(at.operand(1)), expression(at.operand(0)));
  }

  @Override
  public Expression visitAtLocal(AtLocalContext at) {
    return call("timezone", at, expression(at.expression()));
  }

  @Override
  public Expression visitArithmetic(ArithmeticContext operation) {
    return binary(operator(operation.symbol), operation.expression());
  }

  @Override
  public Expression visitOtherOperation(OtherOperationContext operation) {
    return binary(operator(operation.otherOperator()), operation.expression());
  }

  @Override
  public Expression visitComparison(ComparisonContext comparison) {
    if (comparison.expression(0) instanceof ComparisonContext) {
      throw SyntaxErrors.near(comparison.symbol);
    }
    return binary(operator(comparison.symbol), comparison.expression());
  }

  @Override
  public Expression visitBinaryOperand(BinaryOperandContext operation) {
    return binary(
        operation.symbol != null ? operator(operation.symbol) : operator(operation.otherOperator()),
        operation.operand());
  }

  private Expression binary(QualifiedName operator, List<? extends ParserRuleContext> operands) {
    return new Expression.Operation(
        operator, expression(operands.get(0)), expression(operands.get(1)));
  }

  @Override
  public Expression visitPrefixOperation(PrefixOperationContext operation) {
    return new Expression.Operation(
        operator(operation.otherOperator()), null, expression(operation.expression()));
  }

  @Override
  public Expression visitPrefixOperand(PrefixOperandContext operation) {
    return new Expression.Operation(
        operator(operation.otherOperator()), null, expression(operation.operand()));
  }

  @Override
  public Expression visitQuantifiedOperation(QuantifiedOperationContext operation) {
    return quantified(
        operation.expression(), operator(operation.otherOperator()), operation.quantified());
  }

  @Override
  public Expression visitQuantifiedComparison(QuantifiedComparisonContext comparison) {
    return quantified(
        comparison.expression(), operator(comparison.symbol), comparison.quantified());
  }

  @Override
  public Expression visitQuantifiedLike(QuantifiedLikeContext like) {
    return quantified(
        like.expression(),
        matchOperator(like.ILIKE() != null ? "~~*" : "~~", like),
        like.quantified());
  }

  private Expression quantified(
      ExpressionContext left, QualifiedName operator, QuantifiedContext right) {
    boolean all = right.ALL() != null;
    return right.subquery() != null
        ? new Expression.QuantifiedSubquery(
            expression(left), operator, all, query(right.subquery().query()), operator.position())
        : new Expression.QuantifiedArray(
            expression(left), operator, all, expression(right.expression()), operator.position());
  }

  @Override
  public Expression visitOverlaps(OverlapsContext overlaps) {
    List<Expression> ends = new ArrayList<>();
    for (ExpressionContext side : overlaps.expression()) {
      if (!(expression(side) instanceof Expression.RowConstructor period)
          || period.fields().size() != 2) {
        throw SyntaxErrors.of(
            "wrong number of parameters on a side of OVERLAPS expression", side.getStart());
      }
      ends.addAll(period.fields());
    }
    return Expression.FunctionCall.builtIn("overlaps", ends, position(overlaps.OVERLAPS()));
  }

  /// Reached only where no pattern operator has taken the ESCAPE clause.
  @Override
  public Expression visitEscaped(EscapedContext escaped) {
    throw SyntaxErrors.near(escaped.ESCAPE().getSymbol());
  }

  @Override
  public Expression visitPatternMatch(PatternMatchContext match) {
    ExpressionContext right = match.expression(1);
    boolean similar = match.SIMILAR() != null;
    if (similar && match.TO() == null) {
      throw SyntaxErrors.near(right.getStart());
    }
    List<Expression> parts =
        expressions(
            right instanceof EscapedContext escaped ? escaped.expression() : List.of(right));
    Expression pattern =
        similar || parts.size() > 1
            ? Expression.FunctionCall.builtIn(
                similar ? "similar_to_escape" : "like_escape", parts, Names.position(right))
            : parts.getFirst();
    QualifiedName operator =
        matchOperator(similar ? "~" : match.ILIKE() != null ? "~~*" : "~~", match);
    return new Expression.Operation(operator, expression(match.expression(0)), pattern);
  }

  private static QualifiedName matchOperator(String symbol, ExpressionContext match) {
    boolean negated = match.getToken(PostgresParser.NOT, 0) != null;
    return QualifiedName.of(negated ? "!" + symbol : symbol, operatorPosition(match));
  }

  @Override
  public Expression visitBetween(BetweenContext between) {
    return new Expression.Between(
        expression(between.expression(0)),
        expression(between.operand()),
        expression(between.expression(1)),
        between.SYMMETRIC() != null,
        between.NOT() != null,
        operatorPosition(between));
  }

  @Override
  public Expression visitIn(InContext in) {
    Expression operand = expression(in.expression());
    int position = operatorPosition(in);
    boolean negated = in.NOT() != null;
    if (in.subquery() == null) {
      return new Expression.InList(operand, expressions(in.expressions()), negated, position);
    }
    var any =
        new Expression.QuantifiedSubquery(
            operand,
            QualifiedName.of("=", position),
            false,
            query(in.subquery().query()),
            position);
    return negated ? new Expression.Not(any, position) : any;
  }

  @Override
  public Expression visitDistinctFrom(DistinctFromContext test) {
    return new Expression.DistinctFrom(
        expression(test.expression(0)),
        expression(test.expression(1)),
        test.NOT() != null,
        operatorPosition(test));
  }

  @Override
  public Expression visitTruthTest(TruthTestContext test) {
    var truth =
        test.test == null
            ? Expression.Truth.NULL
            : Expression.Truth.valueOf(Ascii.toUpperCase(test.test.getText()));
    return new Expression.Is(
        expression(test.expression()),
        truth,
        test.NOT() != null || test.NOTNULL() != null,
        operatorPosition(test));
  }

  @Override
  public Expression visitNormalizedTest(NormalizedTestContext test) {
    return negate(
        test.NOT(),
        call(
            "is_normalized",
            test,
            expression(test.expression()),
            normalForm(test.normalForm(), test)));
  }

  @Override
  public Expression visitJsonTest(JsonTestContext test) {
    int position = operatorPosition(test);
    boolean uniqueKeys = test.uniqueKeys() != null && test.uniqueKeys().WITH() != null;
    String kind = test.kind == null ? "value" : Names.keyword(test.kind);
    return negate(
        test.NOT(),
        new Expression.IsJson(expression(test.expression()), kind, uniqueKeys, position));
  }

  private static Expression negate(@Nullable TerminalNode not, Expression test) {
    return not == null ? test : new Expression.Not(test, position(not));
  }

  @Override
  public Expression visitNegation(NegationContext negation) {
    return negate(negation.NOT(), expression(negation.expression()));
  }

  @Override
  public Expression visitConjunction(ConjunctionContext conjunction) {
    return new Expression.And(run(conjunction), operatorPosition(conjunction));
  }

  @Override
  public Expression visitDisjunction(DisjunctionContext disjunction) {
    return new Expression.Or(run(disjunction), operatorPosition(disjunction));
  }

  /// The operands of a run of one operator, gathered without recursion.
  private List<Expression> run(ExpressionContext last) {
    List<ExpressionContext> operands = new ArrayList<>();
    ExpressionContext rest = last;
    while (last.getClass().isInstance(rest)) {
      operands.add(rest.getRuleContext(ExpressionContext.class, 1));
      rest = rest.getRuleContext(ExpressionContext.class, 0);
    }
    operands.add(rest);
    return expressions(operands.reversed());
  }

  private static QualifiedName operator(Token symbol) {
    return QualifiedName.of(symbol(symbol), Names.position(symbol));
  }

  private static QualifiedName operator(OtherOperatorContext operator) {
    if (operator.operatorSymbol() == null) {
      return operator(operator.getStart());
    }
    List<String> parts = new ArrayList<>(Names.qualified(operator).parts());
    parts.add(symbol(operator.operatorSymbol().getStart()));
    return new QualifiedName(parts, Names.position(operator));
  }

  private static String symbol(Token token) {
    return token.getText().equals("!=") ? "<>" : token.getText();
  }

  private static int operatorPosition(ExpressionContext operation) {
    return position((TerminalNode) operation.getChild(1));
  }

  private static int position(TerminalNode node) {
    return Names.position(node.getSymbol());
  }
}
