package osprey.executor;

import static org.assertj.core.api.Assertions.assertThat;
import static osprey.executor.testing.Plans.call;
import static osprey.executor.testing.Plans.column;
import static osprey.executor.testing.Plans.number;
import static osprey.executor.testing.Plans.row;
import static osprey.executor.testing.Plans.run;
import static osprey.executor.testing.Plans.scan;
import static osprey.executor.testing.Plans.text;
import static osprey.executor.testing.Plans.values;

import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import osprey.executor.plan.Expression;
import osprey.executor.plan.Expression.ColumnRef;
import osprey.executor.plan.Expression.Constant;
import osprey.executor.plan.Expression.InList;
import osprey.executor.plan.Expression.IsNull;
import osprey.executor.plan.Expression.Not;
import osprey.executor.plan.Expression.Or;
import osprey.executor.plan.JoinType;
import osprey.executor.plan.PlanNode;
import osprey.executor.plan.PlanNode.FilterSource;
import osprey.executor.plan.PlanNode.FilterTarget;
import osprey.executor.plan.PlanNode.HashJoin;
import osprey.executor.plan.PlanNode.JoinKey;
import osprey.executor.scan.SourceFilters;
import osprey.executor.testing.Plans;
import osprey.executor.testing.ShapedTable;
import osprey.spi.connector.Filter;
import osprey.spi.connector.Filter.Operator;
import osprey.spi.connector.Pushdown;
import osprey.spi.connector.Scan;
import osprey.spi.connector.ScanContext;
import osprey.spi.connector.Source;
import osprey.spi.memory.MemoryPool;
import osprey.spi.session.SessionContext;
import osprey.spi.type.Type;
import osprey.spi.value.Bytes;

/// What a scan tells its table.
class PushdownTest {
  private static final Expression NAME = new ColumnRef(1, Type.TEXT);

  /// Claims to apply every filter and applies none, so the rows show what the scan tests again.
  private static final class Listener extends ShapedTable {
    Scan scan;
    List<Long> wanted;

    Listener() {
      super(
          List.of(Type.INT8, Type.TEXT),
          List.of(row(1L, Bytes.of("ab")), row(2L, Bytes.of("b"))),
          new Random(1));
    }

    @Override
    public List<Integer> partitionColumns() {
      return List.of(0);
    }

    @Override
    public Pushdown pushdown(Filter filter) {
      return Pushdown.EXACT;
    }

    @Override
    public Source scan(Scan request, ScanContext context) {
      scan = request;
      wanted =
          LongStream.range(0, 5)
              .boxed()
              .filter(value -> context.wantsPartition(List.of(value)))
              .toList();
      return super.scan(request, context);
    }
  }

  private final Listener table = new Listener();

  private static Filter compare(Operator operator, long value) {
    return new Filter.Compare(0, operator, value);
  }

  @Test
  void foldsNegationsAndMirrorsOperands() {
    Expression condition =
        new Not(new Or(List.of(call("<", number(3), column(0)), new IsNull(column(0)))));
    assertThat(SourceFilters.shape(condition))
        .contains(
            new Filter.And(List.of(compare(Operator.LESS_OR_EQUAL, 3), new Filter.IsNotNull(0))));
  }

  @Test
  void leavesWhatBoxedValuesWouldGetWrong() {
    Expression padded =
        call("=", new ColumnRef(0, Type.BPCHAR), new Constant(Bytes.of("a"), Type.BPCHAR));
    Expression notInNull =
        new Not(new InList(column(0), List.of(number(1), new Constant(null, Type.INT8))));
    assertThat(SourceFilters.shape(padded)).isEmpty();
    assertThat(SourceFilters.shape(notInNull)).isEmpty();
  }

  @Test
  void roundsATimestampToADate() {
    Expression beforeEpoch = new Constant(-1L, Type.TIMESTAMP);
    assertThat(SourceFilters.shape(call(">=", new ColumnRef(0, Type.DATE), beforeEpoch)))
        .contains(compare(Operator.GREATER, -1));
  }

  @Test
  void anExactFilterIsLeftToTheTable() {
    assertThat(run(scan(0, table, call("=", column(0), call("+", number(1), number(2)))), table))
        .hasSize(2);
    assertThat(table.scan.filters()).containsExactly(compare(Operator.EQUAL, 3));
  }

  @Test
  void aPatternGivesBoundsAndIsTestedAgain() {
    assertThat(run(scan(0, table, call("~~", NAME, text("a%"))), table)).hasSize(1);
    assertThat(table.scan.filters())
        .containsExactly(
            new Filter.And(
                List.of(
                    new Filter.Compare(1, Operator.GREATER_OR_EQUAL, Bytes.of("a")),
                    new Filter.Compare(1, Operator.LESS, Bytes.of("b")))));
  }

  @Test
  void anyConditionOnPartitionColumnsPrunes() {
    run(scan(0, table, call("=", call("/", number(4), column(0)), number(1))), table);
    assertThat(table.wanted).containsExactly(0L, 3L, 4L);
  }

  @Test
  void aJoinsKeysReachTheTable() {
    PlanNode probe = scan(0, table, List.of(new FilterTarget(7, 0)));
    List<JoinKey> keys = List.of(new JoinKey(0, 0, false));
    run(
        new HashJoin(
            JoinType.SEMI,
            probe,
            values(4, 2),
            keys,
            null,
            List.of(0),
            List.of(new FilterSource(7, 0))),
        table);
    assertThat(table.wanted).containsExactly(2L, 4L);
    assertThat(table.scan.filters())
        .containsExactly(
            compare(Operator.GREATER_OR_EQUAL, 2),
            compare(Operator.LESS_OR_EQUAL, 4),
            new Filter.In(0, List.of(4L, 2L)));
  }

  @Test
  void pushdownCanBeTurnedOff() {
    SessionContext session =
        new Plans.Session() {
          @Override
          public String setting(String name) {
            return "off";
          }
        };
    assertThat(
            run(
                scan(0, table, call("=", column(0), number(2))),
                new MemoryPool(1 << 20),
                session,
                table))
        .hasSize(1);
    assertThat(table.scan.filters()).isEmpty();
    assertThat(table.wanted).hasSize(5);
  }
}
