package osprey.executor;

import static org.assertj.core.api.Assertions.assertThat;
import static osprey.executor.testing.Plans.assertFails;
import static osprey.executor.testing.Plans.call;
import static osprey.executor.testing.Plans.column;
import static osprey.executor.testing.Plans.number;
import static osprey.executor.testing.Plans.run;
import static osprey.executor.testing.Plans.scan;
import static osprey.executor.testing.Plans.values;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import osprey.executor.plan.Expression;
import osprey.executor.plan.Expression.And;
import osprey.executor.plan.Expression.Case;
import osprey.executor.plan.Expression.Coalesce;
import osprey.executor.plan.Expression.ColumnRef;
import osprey.executor.plan.Expression.Constant;
import osprey.executor.plan.Expression.FunctionCall;
import osprey.executor.plan.Expression.InList;
import osprey.executor.plan.Expression.IsNull;
import osprey.executor.plan.Expression.Not;
import osprey.executor.plan.Expression.Or;
import osprey.executor.plan.Expression.Parameter;
import osprey.executor.plan.Expression.When;
import osprey.executor.plan.PlanNode;
import osprey.executor.plan.PlanNode.Project;
import osprey.executor.testing.Domain;
import osprey.executor.testing.ShapedTable;
import osprey.spi.error.SqlState;
import osprey.spi.type.Type;
import osprey.spi.value.Numeric;

/// Random expressions against an interpreter of one boxed row at a time.
class ExpressionTest {
  private static final List<Domain> COLUMNS = List.of(Domain.DENSE, Domain.DENSE);

  private static Expression integer(Random random, int depth) {
    return switch (random.nextInt(depth <= 0 ? 3 : 7)) {
      case 0, 1 -> column(random.nextInt(3));
      case 2 -> constant(random);
      case 3 -> call("+", integer(random, depth - 1), integer(random, depth - 1));
      case 4 -> new Coalesce(several(random, () -> integer(random, depth - 1)), Type.INT8);
      case 5 -> {
        Expression divisor = integer(random, depth - 1);
        When guarded = new When(call("<>", divisor, number(0)), call("/", number(100), divisor));
        yield new Case(List.of(guarded), constant(random), Type.INT8);
      }
      default ->
          new Case(
              several(
                  random, () -> new When(condition(random, depth - 1), integer(random, depth - 1))),
              integer(random, depth - 1),
              Type.INT8);
    };
  }

  private static Expression condition(Random random, int depth) {
    return switch (random.nextInt(depth <= 0 ? 3 : 6)) {
      case 0 ->
          call(
              random.nextBoolean() ? "<" : "<>",
              integer(random, depth - 1),
              integer(random, depth - 1));
      case 1 -> new InList(integer(random, depth - 1), several(random, () -> constant(random)));
      case 2 -> new IsNull(integer(random, depth - 1));
      case 3 -> new Not(condition(random, depth - 1));
      case 4 -> new And(several(random, () -> condition(random, depth - 1)));
      default -> new Or(several(random, () -> condition(random, depth - 1)));
    };
  }

  private static Expression constant(Random random) {
    return random.nextInt(8) == 0 ? new Constant(null, Type.INT8) : number(random.nextInt(-2, 6));
  }

  private static <T> List<T> several(Random random, Supplier<T> items) {
    return Stream.generate(items).limit(1 + random.nextInt(3)).toList();
  }

  private static Long truth(boolean value) {
    return value ? 1L : 0L;
  }

  private static Long junction(Stream<Long> parts, long decisive) {
    List<Long> values = parts.toList();
    return values.contains(decisive)
        ? (Long) decisive
        : values.contains(null) ? null : (Long) (1 - decisive);
  }

  private static Long interpret(Expression expression, List<Object> row) {
    Function<Expression, Long> value = part -> interpret(part, row);
    return switch (expression) {
      case ColumnRef(int index, _) -> (Long) row.get(index);
      case Constant(Object boxed, _) -> (Long) boxed;
      case Parameter _ -> throw new AssertionError(expression);
      case And(var parts) -> junction(parts.stream().map(value), 0);
      case Or(var parts) -> junction(parts.stream().map(value), 1);
      case Not(var operand) ->
          Optional.ofNullable(value.apply(operand)).map(v -> 1 - v).orElse(null);
      case IsNull(var operand) -> truth(value.apply(operand) == null);
      case InList(var left, var items) ->
          junction(
              items.stream().map(item -> operate("=", value.apply(left), value.apply(item))), 1);
      case Coalesce(var choices, _) ->
          choices.stream().map(value).filter(Objects::nonNull).findFirst().orElse(null);
      case Case(var branches, var otherwise, _) ->
          value.apply(
              branches.stream()
                  .filter(b -> truth(true).equals(value.apply(b.condition())))
                  .map(When::result)
                  .findFirst()
                  .orElse(otherwise));
      case FunctionCall(var call, var arguments) ->
          operate(call.name(), value.apply(arguments.getFirst()), value.apply(arguments.getLast()));
    };
  }

  private static Long operate(String operator, Long left, Long right) {
    if (left == null || right == null) {
      return null;
    }
    return switch (operator) {
      case "+" -> left + right;
      case "/" -> left / right;
      case "<" -> truth(left < right);
      default -> truth(left.equals(right) == operator.equals("="));
    };
  }

  private static boolean passes(List<Expression> conjuncts, List<Object> row) {
    return truth(true).equals(interpret(new And(conjuncts), row));
  }

  @Test
  void projectsAsTheInterpreterDoes() {
    Random random = new Random(1);
    for (int round = 0; round < 150; round++) {
      ShapedTable table = ShapedTable.random(COLUMNS, 400, 8, random);
      Expression common = integer(random, 2);
      List<Expression> columns =
          List.of(common, integer(random, 3), condition(random, 3), call("+", common, common));
      assertThat(run(new Project(scan(0, table), columns), table))
          .isEqualTo(
              table.rows().stream()
                  .map(row -> columns.stream().map(column -> interpret(column, row)).toList())
                  .toList());
    }
  }

  @Test
  void filtersAsTheInterpreterDoes() {
    Random random = new Random(2);
    for (int round = 0; round < 150; round++) {
      ShapedTable table = ShapedTable.random(COLUMNS, 1000, 8, random);
      List<Expression> conjuncts =
          several(random, () -> new Or(List.of(condition(random, 2), condition(random, 1))));
      List<List<Object>> expected =
          table.rows().stream().filter(row -> passes(conjuncts, row)).toList();
      assertThat(run(scan(0, table, conjuncts.toArray(Expression[]::new)), table))
          .isEqualTo(expected);
      assertThat(run(new PlanNode.Filter(scan(0, table), new And(conjuncts)), table))
          .isEqualTo(expected);
    }
  }

  @Test
  void aScanKeepsAGuardAheadOfWhatItGuards() {
    Random random = new Random(3);
    for (int round = 0; round < 6; round++) {
      ShapedTable table = ShapedTable.random(COLUMNS, 20_000, 3000, random);
      Expression guard =
          call(
              "<>",
              call("+", column(0), call("+", column(1), column(1))),
              call("+", column(1), column(1)));
      Expression division = call("<", number(2), call("/", number(100), column(0)));
      assertThat(run(scan(0, table, guard, division), table))
          .isEqualTo(
              table.rows().stream()
                  .filter(row -> passes(List.of(guard), row) && passes(List.of(division), row))
                  .toList());
    }
  }

  @Test
  void anErrorFiresOnlyIfARowNeedsIt() {
    Expression failing = call("/", number(1), number(0));
    Expression guarded =
        new Case(List.of(new When(call("<", column(0), number(0)), failing)), column(0), Type.INT8);
    assertThat(run(new Project(values(1, 2), List.of(guarded)))).hasSize(2);
    assertFails(SqlState.DIVISION_BY_ZERO, () -> run(new Project(values(1, -2), List.of(guarded))));
  }

  @Test
  void constantsThatPrintDifferentlyAreNotShared() {
    Expression missing = new ColumnRef(0, Type.NUMERIC);
    List<Expression> columns =
        IntStream.of(1, 2)
            .<Expression>mapToObj(
                scale ->
                    new Coalesce(
                        List.of(missing, new Constant(Numeric.of(0, scale), Type.NUMERIC)),
                        Type.NUMERIC))
            .toList();
    PlanNode input =
        new PlanNode.Values(
            List.of(Type.NUMERIC), List.of(List.of(new Constant(null, Type.NUMERIC))));
    assertThat(run(new Project(input, columns))).hasToString("[[0.0, 0.00]]");
  }
}
