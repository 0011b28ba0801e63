package osprey.functions.jsonpath;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import osprey.functions.json.Jsonb;
import osprey.functions.jsonpath.Expression.Condition;
import osprey.functions.jsonpath.Expression.Operator;
import osprey.functions.number.Numerics;
import osprey.functions.text.ByteSearch;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.memory.Heap;
import osprey.spi.session.SessionContext;
import osprey.spi.value.Bytes;
import osprey.spi.value.Numeric;

/// Evaluates a path on one document. In lax mode, arrays are unwrapped where an item is needed,
/// items are wrapped where an array is, and what is missing selects nothing.
final class PathEvaluator {
  private final Jsonb root;
  private final PathScope scope;
  private final boolean strict;
  private final SessionContext session;
  private Jsonb current;
  private int lastIndex;

  private enum Truth {
    FALSE,
    UNKNOWN,
    TRUE;

    static Truth of(boolean value) {
      return value ? TRUE : FALSE;
    }
  }

  PathEvaluator(Jsonb root, PathScope scope, boolean strict) {
    this.root = root;
    this.scope = scope;
    this.strict = strict;
    this.session = scope.session();
    this.current = root;
  }

  List<Jsonb> evaluate(Expression expression) {
    return switch (expression) {
      case Expression.Literal(Jsonb value) -> List.of(value);
      case Expression.Anchor(String symbol) ->
          List.of(
              symbol.equals("$")
                  ? root
                  : symbol.equals("@") ? current : new Jsonb.Decimal(Numeric.of(lastIndex, 0)));
      case Expression.Variable(Bytes name) -> List.of(scope.variable(name));
      case Expression.Access access -> {
        session.checkCancelled();
        List<Jsonb> found = new ArrayList<>();
        boolean demanding = strict && !followsDescendants(access.target());
        for (Jsonb item : evaluate(access.target())) {
          apply(access.step(), item, demanding, found);
          Heap.requireItems(found.size());
          session.checkCancelled();
        }
        yield found;
      }
      case Expression.Sign sign ->
          unwrapped(sign.operand()).stream().map(item -> signed(sign.negates(), item)).toList();
      case Expression.Arithmetic binary ->
          List.of(
              new Jsonb.Decimal(
                  compute(binary.operator(), number(binary.left()), number(binary.right()))));
      case Condition condition -> {
        Truth truth = test(condition);
        yield List.of(
            truth == Truth.UNKNOWN ? new Jsonb.Nil() : new Jsonb.Bool(truth == Truth.TRUE));
      }
    };
  }

  private static boolean followsDescendants(Expression expression) {
    return expression instanceof Expression.Access access
        && (access.step() instanceof Expression.Descendants || followsDescendants(access.target()));
  }

  /// @param demanding whether an item of the wrong shape is an error
  private void apply(Expression.Step step, Jsonb item, boolean demanding, List<Jsonb> found) {
    switch (step) {
      case Expression.Member(Bytes key) ->
          unwrap(item)
              .forEach(
                  each -> {
                    Jsonb value =
                        each instanceof Jsonb.Document document
                            ? document.members().get(key)
                            : null;
                    check(
                        !demanding || value != null,
                        SqlState.SQL_JSON_MEMBER_NOT_FOUND,
                        "JSON item does not contain key \"" + key + "\"");
                    Optional.ofNullable(value).ifPresent(found::add);
                  });
      case Expression.AllMembers _ ->
          unwrap(item)
              .forEach(
                  each -> {
                    check(
                        !demanding || each instanceof Jsonb.Document,
                        SqlState.SQL_JSON_OBJECT_NOT_FOUND,
                        "jsonpath .* can only be applied to an object");
                    found.addAll(each instanceof Jsonb.Document ? children(each) : List.of());
                  });
      case Expression.AllElements _ -> found.addAll(wrap(item, demanding));
      case Expression.Elements elements -> {
        if (!strict || demanding || item instanceof Jsonb.Array) {
          pick(elements.ranges(), wrap(item, demanding), demanding, found);
        }
      }
      case Expression.Descendants depths -> descend(item, 0, depths, found);
      case Expression.Where where ->
          unwrap(item).stream().filter(each -> passes(each, where.condition())).forEach(found::add);
      case Expression.TimeMethod method ->
          unwrap(item).forEach(each -> found.add(scope.apply(method, each)));
      case Expression.Invocation call -> {
        switch (call.name()) {
          case "type" -> found.add(Jsonb.of(scope.typeOf(item)));
          case "size" -> found.add(new Jsonb.Decimal(Numeric.of(wrap(item, demanding).size(), 0)));
          default -> unwrap(item).forEach(each -> found.addAll(ItemMethods.apply(call, each)));
        }
      }
    }
  }

  private void pick(
      List<Expression.Range> ranges, List<Jsonb> elements, boolean demanding, List<Jsonb> found) {
    int outerLast = lastIndex;
    lastIndex = elements.size() - 1;
    try {
      for (Expression.Range range : ranges) {
        int from = index(range.from());
        int to = range.to() == null ? from : index(range.to());
        check(
            !demanding || (from >= 0 && from <= to && to < elements.size()),
            SqlState.INVALID_SQL_JSON_SUBSCRIPT,
            "jsonpath array subscript is out of bounds");
        for (int i = Math.max(from, 0); i <= Math.min(to, elements.size() - 1); i++) {
          found.add(elements.get(i));
        }
      }
    } finally {
      lastIndex = outerLast;
    }
  }

  private int index(Expression subscript) {
    List<Jsonb> items = evaluate(subscript);
    if (items.size() == 1
        && items.getFirst() instanceof Jsonb.Decimal(Numeric value)
        && Math.abs(value.toDouble()) <= Integer.MAX_VALUE) {
      return (int) value.toDouble();
    }
    throw new OspreyException(
        SqlState.INVALID_SQL_JSON_SUBSCRIPT, "jsonpath array subscript is not a single integer");
  }

  private static void descend(
      Jsonb item, int depth, Expression.Descendants depths, List<Jsonb> found) {
    if (depths.from() == Integer.MAX_VALUE
        ? depth > 0 && item.isScalar()
        : depth >= depths.from()) {
      found.add(item);
    }
    if (depth < depths.to()) {
      children(item).forEach(child -> descend(child, depth + 1, depths, found));
    }
  }

  private static Collection<Jsonb> children(Jsonb item) {
    return item instanceof Jsonb.Array array
        ? array.elements()
        : item instanceof Jsonb.Document document ? document.members().values() : List.of();
  }

  private List<Jsonb> wrap(Jsonb item, boolean demanding) {
    check(
        !demanding || item instanceof Jsonb.Array,
        SqlState.SQL_JSON_ARRAY_NOT_FOUND,
        "this jsonpath accessor can only be applied to an array");
    return item instanceof Jsonb.Array array
        ? array.elements()
        : strict ? List.of() : List.of(item);
  }

  private List<Jsonb> unwrap(Jsonb item) {
    return !strict && item instanceof Jsonb.Array array ? array.elements() : List.of(item);
  }

  private List<Jsonb> unwrapped(Expression expression) {
    return evaluate(expression).stream().flatMap(item -> unwrap(item).stream()).toList();
  }

  private Numeric number(Expression operand) {
    List<Jsonb> items = unwrapped(operand);
    if (items.size() == 1 && items.getFirst() instanceof Jsonb.Decimal(Numeric value)) {
      return value;
    }
    throw new OspreyException(
        SqlState.SINGLETON_SQL_JSON_ITEM_REQUIRED,
        "operand of a jsonpath operator is not a single numeric value");
  }

  private static Jsonb signed(boolean negates, Jsonb item) {
    check(
        item instanceof Jsonb.Decimal,
        SqlState.SQL_JSON_NUMBER_NOT_FOUND,
        "operand of a unary jsonpath operator is not a numeric value");
    return negates ? new Jsonb.Decimal(Numerics.negate(((Jsonb.Decimal) item).value())) : item;
  }

  private static Numeric compute(Operator operator, Numeric left, Numeric right) {
    return switch (operator) {
      case ADD -> Numerics.add(left, right);
      case SUBTRACT -> Numerics.add(left, Numerics.negate(right));
      case MULTIPLY -> Numerics.multiply(left, right);
      case DIVIDE -> Numerics.divide(left, right);
      default -> Numerics.remainder(left, right);
    };
  }

  private boolean passes(Jsonb item, Condition condition) {
    Jsonb outer = current;
    current = item;
    Truth truth = test(condition);
    current = outer;
    return truth == Truth.TRUE;
  }

  /// A data exception inside a condition makes it unknown.
  private Truth test(Condition condition) {
    try {
      return switch (condition) {
        case Expression.Junction junction -> {
          List<Truth> both = List.of(test(junction.left()), test(junction.right()));
          yield junction.operator() == Operator.AND ? Collections.min(both) : Collections.max(both);
        }
        case Expression.Not not -> {
          Truth truth = test(not.operand());
          yield truth == Truth.UNKNOWN ? truth : Truth.of(truth == Truth.FALSE);
        }
        case Expression.IsUnknown unknown -> Truth.of(test(unknown.operand()) == Truth.UNKNOWN);
        case Expression.Exists exists -> Truth.of(!evaluate(exists.path()).isEmpty());
        case Expression.LikeRegex like ->
            any(
                unwrapped(like.operand()).stream()
                    .map(
                        item ->
                            item instanceof Jsonb.Text(Bytes text)
                                ? Truth.of(like.regex().occursIn(text, session))
                                : Truth.UNKNOWN));
        case Expression.Comparison comparison -> {
          List<Jsonb> rights = unwrapped(comparison.right());
          yield any(
              unwrapped(comparison.left()).stream()
                  .flatMap(
                      left ->
                          rights.stream()
                              .map(right -> compare(comparison.operator(), left, right))));
        }
      };
    } catch (OspreyException e) {
      if (!e.state().isDataException()) {
        throw e;
      }
      return Truth.UNKNOWN;
    }
  }

  private Truth any(Stream<Truth> outcomes) {
    Set<Truth> seen = outcomes.collect(Collectors.toSet());
    return strict && seen.contains(Truth.UNKNOWN)
        ? Truth.UNKNOWN
        : seen.isEmpty() ? Truth.FALSE : Collections.max(seen);
  }

  private Truth compare(Operator operator, Jsonb left, Jsonb right) {
    session.checkCancelled();
    if (operator == Operator.STARTS_WITH) {
      return (left instanceof Jsonb.Text(Bytes text) && right instanceof Jsonb.Text(Bytes prefix))
          ? Truth.of(ByteSearch.startsWith(text, prefix))
          : Truth.UNKNOWN;
    }
    Integer order = scope.compare(left, right);
    if (order == null) {
      return (left instanceof Jsonb.Nil || right instanceof Jsonb.Nil)
          ? Truth.of(operator == Operator.NOT_EQUAL)
          : Truth.UNKNOWN;
    }

    return Truth.of(
        operator == Operator.NOT_EQUAL
            ? order != 0
            : operator.symbol.contains(order < 0 ? "<" : order > 0 ? ">" : "="));
  }

  private static void check(boolean holds, SqlState state, String message) {
    if (!holds) {
      throw new OspreyException(state, message);
    }
  }
}
