package osprey.functions.jsonpath;

import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import osprey.functions.json.Jsonb;
import osprey.functions.jsonpath.Expression.Condition;
import osprey.functions.jsonpath.Expression.Operator;
import osprey.functions.jsonpath.Expression.Step;
import osprey.functions.number.Numerics;
import osprey.functions.regex.Regex;
import osprey.functions.text.Utf8;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.type.Kind;
import osprey.spi.value.Bytes;
import osprey.spi.value.Numeric;

/// Reads the text of an SQL/JSON path.
final class PathParser {
  private static final int MAX_TOKENS = 2000;
  private static final String STRING = "\"(?:[^\"\\\\]++|\\\\.)*+\"";
  private static final String NAME = "[\\w\\P{ASCII}]+";
  private static final Pattern TOKEN =
      Pattern.compile(
          "\\G\\s*(\\$?"
              + STRING
              + "|(?:\\d+\\.\\d+|\\d+|(?<![\\w\\])\"@$*])\\.\\d+)(?:[eE][+-]?\\d{1,4})?|\\$?"
              + NAME
              + "|\\*\\*|&&|\\|\\||[=!<>]=|<>|\\S)");
  private static final Set<String> METHODS =
      Set.of(
          "type",
          "size",
          "double",
          "ceiling",
          "floor",
          "abs",
          "keyvalue",
          "bigint",
          "boolean",
          "decimal",
          "integer",
          "number",
          "string");
  private static final Map<String, Kind> TIME_METHODS =
      Map.of(
          "date",
          Kind.DATE,
          "time",
          Kind.TIME,
          "time_tz",
          Kind.TIMETZ,
          "timestamp",
          Kind.TIMESTAMP,
          "timestamp_tz",
          Kind.TIMESTAMPTZ);

  private final Deque<String> tokens = new ArrayDeque<>();
  private int filterDepth;
  private int subscriptDepth;

  private PathParser(String text) {
    Matcher token = TOKEN.matcher(text);
    while (token.find()) {
      tokens.add(token.group(1).equals("<>") ? "!=" : token.group(1));
      if (tokens.size() > MAX_TOKENS) {
        throw new OspreyException(
            SqlState.STATEMENT_TOO_COMPLEX, "jsonpath has more than " + MAX_TOKENS + " tokens");
      }
    }
    if (tokens.isEmpty()) {
      throw new OspreyException(
          SqlState.INVALID_TEXT_REPRESENTATION,
          "invalid input syntax for type jsonpath: \"%s\"".formatted(text));
    }
  }

  static JsonPath parse(String text) {
    PathParser parser = new PathParser(text);
    boolean strict = !parser.accept("lax") && parser.accept("strict");
    Expression expression = parser.expression(0);
    parser.require(parser.tokens.isEmpty());
    return new JsonPath(expression, strict);
  }

  /// Reads operators of at least some precedence.
  private Expression expression(int precedence) {
    Expression left = unary();
    while (true) {
      if (precedence <= Operator.EQUAL.precedence && accept("like_regex")) {
        left = likeRegex(value(left));
        continue;
      }
      Operator operator = acceptOperator(precedence);
      if (operator == null) {
        return left;
      }
      Expression right = expression(operator.precedence + 1);
      if (operator.precedence < Operator.EQUAL.precedence) {
        left = new Expression.Junction(operator, condition(left), condition(right));
      } else if (operator.precedence == Operator.EQUAL.precedence) {
        left = new Expression.Comparison(operator, value(left), value(right));
      } else {
        left = new Expression.Arithmetic(operator, value(left), value(right));
      }
    }
  }

  private @Nullable Operator acceptOperator(int precedence) {
    for (Operator operator : Operator.values()) {
      if (operator.precedence >= precedence
          && accept(operator == Operator.STARTS_WITH ? "starts" : operator.symbol)) {
        require(operator != Operator.STARTS_WITH || accept("with"));
        return operator;
      }
    }
    return null;
  }

  private Expression likeRegex(Expression operand) {
    Bytes pattern = string(take());
    String flags = accept("flag") ? string(take()).toString() : "";
    require(flags.matches("[ismxq]*"));
    if (flags.contains("x") && !flags.contains("q")) {
      throw OspreyException.unsupported("the flag \"x\" of like_regex");
    }
    String newlines =
        flags.contains("s") ? (flags.contains("m") ? "w" : "s") : flags.contains("m") ? "n" : "p";
    return new Expression.LikeRegex(
        operand,
        pattern,
        flags,
        Regex.compile(pattern.toString(), newlines + flags.replaceAll("[smx]", "")));
  }

  private Expression unary() {
    if (accept("!")) {
      return new Expression.Not(condition(unary()));
    }
    boolean negates = accept("-");
    if (negates || accept("+")) {
      Expression operand = value(unary());
      return operand instanceof Expression.Literal(Jsonb.Decimal(Numeric number))
          ? new Expression.Literal(new Jsonb.Decimal(negates ? Numerics.negate(number) : number))
          : new Expression.Sign(negates, operand);
    }
    Expression expression = primary();
    for (Step step = step(); step != null; step = step()) {
      expression = new Expression.Access(expression, step);
    }
    return expression;
  }

  private Expression primary() {
    if (accept("exists")) {
      expect("(");
      return new Expression.Exists(value(closed(")")));
    }
    if (accept("(")) {
      Expression inner = closed(")");
      if (!accept("is")) {
        return inner;
      }
      expect("unknown");
      return new Expression.IsUnknown(condition(inner));
    }
    String token = take();
    if (token.equals("$")
        || (token.equals("@") && filterDepth > 0)
        || (token.equalsIgnoreCase("last") && subscriptDepth > 0)) {
      return new Expression.Anchor(token.toLowerCase(Locale.ROOT));
    }
    if (token.startsWith("$")) {
      return new Expression.Variable(name(token.substring(1)));
    }
    if (token.matches("\\.?\\d.*")) {
      return new Expression.Literal(new Jsonb.Decimal(Numerics.of(new BigDecimal(token))));
    }
    require(token.matches("true|false|null|\".+"));
    return new Expression.Literal(Jsonb.parse(token));
  }

  private @Nullable Step step() {
    if (accept("?")) {
      expect("(");
      filterDepth++;
      Step filter = new Expression.Where(condition(closed(")")));
      filterDepth--;
      return filter;
    }
    if (accept("[")) {
      Step subscripts = accept("*") ? new Expression.AllElements() : ranges();
      expect("]");
      return subscripts;
    }
    return accept(".") ? afterDot() : null;
  }

  private Step ranges() {
    List<Expression.Range> ranges = new ArrayList<>();
    subscriptDepth++;
    do {
      ranges.add(
          new Expression.Range(value(expression(0)), accept("to") ? value(expression(0)) : null));
    } while (accept(","));
    subscriptDepth--;
    return new Expression.Elements(ranges);
  }

  private Step afterDot() {
    if (accept("*")) {
      return new Expression.AllMembers();
    }
    if (accept("**")) {
      if (!accept("{")) {
        return new Expression.Descendants(0, Integer.MAX_VALUE);
      }
      int from = depth();
      Step descendants = new Expression.Descendants(from, accept("to") ? depth() : from);
      expect("}");
      return descendants;
    }
    String token = take();
    require(!Utf8.isDigit(token.charAt(0)));
    return accept("(")
        ? invocation(token.toLowerCase(Locale.ROOT))
        : new Expression.Member(name(token));
  }

  private Step invocation(String name) {
    Kind type = TIME_METHODS.get(name);
    if (type != null || name.equals("datetime")) {
      boolean hasArgument = !")".equals(tokens.peek()) && type != Kind.DATE;
      Step method =
          new Expression.TimeMethod(
              name,
              type,
              hasArgument && type == null ? string(take()) : null,
              hasArgument && type != null ? integer() : -1);
      expect(")");
      return method;
    }
    require(METHODS.contains(name));
    List<Integer> arguments = new ArrayList<>();
    while (!accept(")")) {
      require(
          name.equals("decimal") && arguments.size() < 2 && (arguments.isEmpty() || accept(",")));
      arguments.add(accept("-") ? -integer() : integer());
    }
    return new Expression.Invocation(name, arguments);
  }

  private int depth() {
    return accept("last") ? Integer.MAX_VALUE : integer();
  }

  private int integer() {
    String token = take();
    require(token.matches("\\d{1,9}"));
    return Integer.parseInt(token);
  }

  private Bytes name(String token) {
    return token.matches(NAME) ? Bytes.of(token) : string(token);
  }

  private Bytes string(String token) {
    require(token.length() > 1 && token.startsWith("\""));
    return ((Jsonb.Text) Jsonb.parse(token.replaceAll("\\\\([^\\\\\"bfnrtu])|(\\\\.)", "$1$2")))
        .value();
  }

  private Expression closed(String closer) {
    Expression inner = expression(0);
    expect(closer);
    return inner;
  }

  private Condition condition(Expression expression) {
    require(expression instanceof Condition);
    return (Condition) expression;
  }

  private Expression value(Expression expression) {
    require(!(expression instanceof Condition));
    return expression;
  }

  private String take() {
    require(!tokens.isEmpty());
    return tokens.remove();
  }

  private boolean accept(String expected) {
    boolean found = expected.equalsIgnoreCase(tokens.peek());
    if (found) {
      tokens.remove();
    }
    return found;
  }

  private void expect(String expected) {
    require(accept(expected));
  }

  private void require(boolean wellFormed) {
    if (!wellFormed) {
      throw new OspreyException(
          SqlState.SYNTAX_ERROR,
          "syntax error "
              + (tokens.isEmpty() ? "at end" : "near \"" + tokens.peek() + "\"")
              + " of jsonpath input");
    }
  }
}
