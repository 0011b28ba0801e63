package osprey.functions.jsonpath;

import java.util.List;
import org.jspecify.annotations.Nullable;
import osprey.functions.json.Jsonb;
import osprey.functions.regex.Regex;
import osprey.spi.type.Kind;
import osprey.spi.value.Bytes;

/// A node of an SQL/JSON path.
sealed interface Expression {
  record Literal(Jsonb value) implements Expression {}

  /// `$`, `@` or `last`.
  record Anchor(String symbol) implements Expression {}

  record Variable(Bytes name) implements Expression {}

  record Access(Expression target, Step step) implements Expression {}

  record Sign(boolean negates, Expression operand) implements Expression {}

  record Arithmetic(Operator operator, Expression left, Expression right) implements Expression {}

  /// An expression that is true, false or unknown.
  sealed interface Condition extends Expression {}

  /// A comparison, or `starts with`.
  record Comparison(Operator operator, Expression left, Expression right) implements Condition {}

  record Junction(Operator operator, Condition left, Condition right) implements Condition {}

  record Not(Condition operand) implements Condition {}

  record IsUnknown(Condition operand) implements Condition {}

  record Exists(Expression path) implements Condition {}

  record LikeRegex(Expression operand, Bytes pattern, String flags, Regex regex)
      implements Condition {}

  /// What is applied to each item of a sequence.
  sealed interface Step {}

  record Member(Bytes key) implements Step {}

  record AllMembers() implements Step {}

  record AllElements() implements Step {}

  /// `.**`, between two depths, where the largest `int` stands for `last`.
  record Descendants(int from, int to) implements Step {}

  record Elements(List<Range> ranges) implements Step {}

  record Range(Expression from, @Nullable Expression to) {}

  record Where(Condition condition) implements Step {}

  record Invocation(String name, List<Integer> arguments) implements Step {}

  /// A method that reads a date or time.
  ///
  /// @param type null for `.datetime()`, which keeps the type that it finds
  /// @param precision digits after the seconds' point, or -1
  record TimeMethod(String name, @Nullable Kind type, @Nullable Bytes template, int precision)
      implements Step {}

  /// Where one symbol starts another, the longer is first.
  enum Operator {
    OR("||", 0),
    AND("&&", 1),
    EQUAL("==", 2),
    NOT_EQUAL("!=", 2),
    AT_MOST("<=", 2),
    AT_LEAST(">=", 2),
    LESS("<", 2),
    GREATER(">", 2),
    STARTS_WITH("starts with", 2),
    ADD("+", 3),
    SUBTRACT("-", 3),
    MULTIPLY("*", 4),
    DIVIDE("/", 4),
    REMAINDER("%", 4);

    static final int SIGN_PRECEDENCE = 5;

    final String symbol;
    final int precedence;

    Operator(String symbol, int precedence) {
      this.symbol = symbol;
      this.precedence = precedence;
    }
  }
}
