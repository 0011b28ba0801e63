package osprey.executor.scan;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import osprey.executor.expression.Evaluators;
import osprey.executor.expression.Selector;
import osprey.executor.plan.Expression;
import osprey.spi.connector.ScanContext;
import osprey.spi.connector.Table;
import osprey.spi.error.OspreyException;
import osprey.spi.session.SessionContext;
import osprey.spi.type.Column;
import osprey.spi.vector.Batch;
import osprey.spi.vector.ConstantVector;
import osprey.spi.vector.Vector;

/// Answers a table's questions about its partitions, from every test on partition columns alone.
final class PartitionPruner implements ScanContext {
  private final Table table;
  private final List<Integer> columns;
  private final SessionContext session;
  private final List<Selector> tests = new ArrayList<>();

  PartitionPruner(
      Table table,
      List<Expression> conjuncts,
      List<Map.Entry<Integer, RuntimeFilter>> joinFilters,
      Evaluators evaluators) {
    this.table = table;
    this.columns = table.partitionColumns();
    this.session = evaluators.session();
    for (Expression conjunct : conjuncts) {
      if (columns.containsAll(conjunct.columns()) && !conjunct.isVolatile()) {
        tests.add(evaluators.compile(conjunct));
      }
    }
    for (Map.Entry<Integer, RuntimeFilter> filter : joinFilters) {
      if (columns.contains(filter.getKey())) {
        tests.add(filter.getValue().newSelector(filter.getKey()));
      }
    }
  }

  @Override
  public SessionContext session() {
    return session;
  }

  @Override
  public synchronized boolean wantsPartition(List<@Nullable Object> values) {
    List<Column> all = table.columns();
    Vector[] row = new Vector[all.size()];
    for (int i = 0; i < columns.size(); i++) {
      row[columns.get(i)] =
          ConstantVector.of(all.get(columns.get(i)).type(), values.get(i)).value();
    }
    Batch batch = new Batch(row, 1);
    return tests.stream().allMatch(test -> mayPass(test, batch));
  }

  private static boolean mayPass(Selector test, Batch partition) {
    try {
      return test.select(partition, new int[1]) == 1;
    } catch (OspreyException e) {
      // The error is raised again if a row of the partition gets as far as this test.
      return true;
    }
  }
}
