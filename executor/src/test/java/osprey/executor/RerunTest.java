package osprey.executor;

import static org.assertj.core.api.Assertions.assertThat;
import static osprey.executor.testing.Plans.assertFails;
import static osprey.executor.testing.Plans.call;
import static osprey.executor.testing.Plans.column;
import static osprey.executor.testing.Plans.number;
import static osprey.executor.testing.Plans.row;
import static osprey.executor.testing.Plans.run;
import static osprey.executor.testing.Plans.scan;
import static osprey.executor.testing.Plans.values;

import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import osprey.executor.plan.Expression;
import osprey.executor.plan.Expression.Constant;
import osprey.executor.plan.Expression.FunctionCall;
import osprey.executor.plan.Expression.InList;
import osprey.executor.plan.Expression.Parameter;
import osprey.executor.plan.JoinType;
import osprey.executor.plan.PlanNode;
import osprey.executor.plan.PlanNode.Apply;
import osprey.executor.plan.PlanNode.Binding;
import osprey.executor.plan.PlanNode.Expand;
import osprey.executor.plan.PlanNode.Limit;
import osprey.executor.plan.PlanNode.Project;
import osprey.executor.plan.PlanNode.RecursiveUnion;
import osprey.executor.plan.PlanNode.Shared;
import osprey.executor.plan.PlanNode.UnionAll;
import osprey.executor.plan.PlanNode.WorkTable;
import osprey.executor.testing.ShapedTable;
import osprey.spi.error.SqlState;
import osprey.spi.type.Type;

/// The steps that run something again for each row or round.
class RerunTest {
  private static final Expression SLOT = new Parameter(0, Type.INT8);
  private static final List<Binding> BINDINGS = List.of(new Binding(0, 0));
  private static final PlanNode WORK_TABLE = new WorkTable(1, List.of(Type.INT8));

  private static PlanNode below(PlanNode input) {
    return new PlanNode.Filter(input, call("<", column(0), SLOT));
  }

  private static FunctionCall series(Expression last) {
    return call("generate_series", number(1), last);
  }

  @Test
  void appliesAPlanToEachRow() {
    PlanNode inner = below(values(1, 2));
    assertThat(run(new Apply(JoinType.INNER, values(1, 2, 3), inner, BINDINGS)))
        .hasToString("[[2, 1], [3, 1], [3, 2]]");
    assertThat(run(new Apply(JoinType.LEFT, values(3, 1), inner, BINDINGS)))
        .hasToString("[[3, 1], [3, 2], [1, null]]");
    assertThat(run(new Apply(JoinType.SINGLE, values(1, 2), inner, BINDINGS)))
        .hasToString("[[1, null], [2, 1]]");
    assertFails(
        SqlState.CARDINALITY_VIOLATION,
        () -> run(new Apply(JoinType.SINGLE, values(3), inner, BINDINGS)));
  }

  @Test
  void marksInThreeValuedLogic() {
    Expression oneOrNull = new InList(column(0), List.of(number(2), new Constant(null, Type.INT8)));
    PlanNode inner = new Project(below(values(1, 2, 3)), List.of(oneOrNull));
    assertThat(run(new Apply(JoinType.MARK, values(1, 2, 4), inner, BINDINGS)))
        .hasToString("[[1, 0], [2, null], [4, 1]]");
  }

  @Test
  void anInnerPlanMayGiveManyBatches() {
    PlanNode inner = new Expand(values(0), List.of(series(SLOT)), false);
    List<List<Object>> rows = run(new Apply(JoinType.INNER, values(5, 5000, 3), inner, BINDINGS));
    assertThat(rows)
        .isEqualTo(
            Stream.of(5L, 5000L, 3L)
                .flatMap(n -> LongStream.rangeClosed(1, n).mapToObj(i -> row(n, 0L, i)))
                .toList());
  }

  @Test
  void sharedRowsAreReadAgainOnlyIfTheyDependOnASlot() {
    ShapedTable table =
        new ShapedTable(List.of(Type.INT8), List.of(row(1L), row(2L)), new Random(1));
    PlanNode independent = below(new Shared(1, scan(0, table)));
    assertThat(run(new Apply(JoinType.INNER, values(1, 2, 3), independent, BINDINGS), table))
        .hasSize(3);
    assertThat(table.scans()).isOne();
    PlanNode dependent = new Shared(1, below(scan(0, table)));
    PlanNode twice = new UnionAll(List.of(dependent, dependent));
    assertThat(run(new Apply(JoinType.INNER, values(1, 2, 3), twice, BINDINGS), table)).hasSize(6);
    assertThat(table.scans()).isEqualTo(4);
  }

  @Test
  void expandsSetsInLockstep() {
    PlanNode plan = new Expand(values(0, 2), List.of(series(column(0)), series(number(1))), true);
    assertThat(run(plan)).hasToString("[[0, null, 1, 1], [2, 1, 1, 1], [2, 2, null, 2]]");
  }

  @Test
  void recursionStopsAtRowsThatItHasSeen() {
    PlanNode step =
        new Project(WORK_TABLE, List.of(call("%", call("+", column(0), number(2)), number(5))));
    assertThat(run(new RecursiveUnion(1, values(0, 0), step, false)))
        .hasToString("[[0], [2], [4], [1], [3]]");
  }

  @Test
  void aLimitEndsAnEndlessRecursion() {
    PlanNode step =
        new Project(new Shared(2, WORK_TABLE), List.of(call("+", column(0), number(1))));
    PlanNode plan =
        new Limit(new RecursiveUnion(1, values(1), step, true), null, number(3), List.of());
    assertThat(run(plan)).hasToString("[[1], [2], [3]]");
  }
}
