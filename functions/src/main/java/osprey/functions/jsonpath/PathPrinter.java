package osprey.functions.jsonpath;

import java.util.stream.Collectors;
import osprey.functions.json.Jsonb;
import osprey.functions.jsonpath.Expression.Operator;
import osprey.spi.value.Bytes;
import osprey.spi.value.Numeric;

/// Writes a path in PostgreSQL's normal form.
final class PathPrinter {
  private static final int ALWAYS_ENCLOSED = Operator.SIGN_PRECEDENCE;
  private static final int NEVER_ENCLOSED = -1;

  private PathPrinter() {}

  static String print(Expression expression) {
    return print(expression, ALWAYS_ENCLOSED);
  }

  /// Operators up to the precedence `enclosed` get parentheses.
  private static String print(Expression expression, int enclosed) {
    return switch (expression) {
      case Expression.Literal(Jsonb value) -> value.toJson().toString();
      case Expression.Anchor(String symbol) -> symbol;
      case Expression.Variable(Bytes name) -> "$" + quote(name);
      case Expression.Access(
              Expression.Literal(Jsonb.Decimal(Numeric number)),
              Expression.Step step) ->
          "(" + number + ")" + print(step);
      case Expression.Access(Expression target, Expression.Step step) ->
          print(target) + print(step);
      case Expression.Sign(boolean negates, Expression operand) ->
          enclose((negates ? "-" : "+") + print(operand), enclosed >= Operator.SIGN_PRECEDENCE);
      case Expression.Arithmetic binary ->
          infix(binary.operator(), binary.left(), binary.right(), enclosed);
      case Expression.Comparison binary ->
          infix(binary.operator(), binary.left(), binary.right(), enclosed);
      case Expression.Junction binary ->
          infix(binary.operator(), binary.left(), binary.right(), enclosed);
      case Expression.Not not -> "!" + enclose(print(not.operand(), NEVER_ENCLOSED), true);
      case Expression.IsUnknown test ->
          enclose(print(test.operand(), NEVER_ENCLOSED), true) + " is unknown";
      case Expression.Exists exists ->
          "exists " + enclose(print(exists.path(), NEVER_ENCLOSED), true);
      case Expression.LikeRegex like ->
          enclose(
              print(like.operand())
                  + " like_regex "
                  + quote(like.pattern())
                  + (like.flags().isEmpty() ? "" : " flag \"" + like.flags() + "\""),
              enclosed == ALWAYS_ENCLOSED);
    };
  }

  private static String print(Expression.Step step) {
    return switch (step) {
      case Expression.Member(Bytes key) -> "." + quote(key);
      case Expression.AllMembers _ -> ".*";
      case Expression.AllElements _ -> "[*]";
      case Expression.Descendants(int from, int to) ->
          from == 0 && to == Integer.MAX_VALUE
              ? ".**"
              : ".**{" + depth(from) + (from == to ? "" : " to " + depth(to)) + "}";
      case Expression.Elements elements ->
          elements.ranges().stream()
              .map(PathPrinter::print)
              .collect(Collectors.joining(",", "[", "]"));
      case Expression.Where where -> "?" + enclose(print(where.condition(), NEVER_ENCLOSED), true);
      case Expression.TimeMethod(String name, _, Bytes template, int precision) ->
          ".%s(%s)"
              .formatted(
                  name,
                  template != null
                      ? quote(template)
                      : precision < 0 ? "" : String.valueOf(precision));
      case Expression.Invocation call ->
          call.arguments().stream()
              .map(String::valueOf)
              .collect(Collectors.joining(",", "." + call.name() + "(", ")"));
    };
  }

  private static String print(Expression.Range range) {
    return print(range.from(), NEVER_ENCLOSED)
        + (range.to() == null ? "" : " to " + print(range.to(), NEVER_ENCLOSED));
  }

  private static String infix(Operator operator, Expression left, Expression right, int enclosed) {
    return enclose(
        print(left, operator.precedence)
            + " "
            + operator.symbol
            + " "
            + print(right, operator.precedence),
        operator.precedence <= enclosed);
  }

  private static String enclose(String text, boolean needed) {
    return needed ? "(" + text + ")" : text;
  }

  private static String depth(int depth) {
    return depth == Integer.MAX_VALUE ? "last" : Integer.toString(depth);
  }

  private static String quote(Bytes text) {
    return new Jsonb.Text(text).toJson().toString();
  }
}
