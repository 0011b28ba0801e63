package osprey.executor.scan;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import osprey.executor.expression.Evaluators;
import osprey.executor.pipeline.Lane;
import osprey.executor.pipeline.NodeStatistics;
import osprey.executor.pipeline.Pipeline;
import osprey.executor.pipeline.Scope;
import osprey.executor.plan.Expression;
import osprey.executor.plan.PlanNode;
import osprey.executor.plan.PlanNode.FilterTarget;
import osprey.spi.connector.BatchReader;
import osprey.spi.connector.Filter;
import osprey.spi.connector.Fragment;
import osprey.spi.connector.Pushdown;
import osprey.spi.connector.Scan;
import osprey.spi.connector.Source;
import osprey.spi.connector.Table;
import osprey.spi.vector.Batch;

/// Reads a table, with a split for each fragment. It hands the table the filters that it takes, and
/// runs the rest itself.
public final class TableScan {
  private final PlanNode.Scan node;
  private final int tableWidth;
  private final Evaluators evaluators;
  private final List<Expression> conjuncts = new ArrayList<>();
  private final List<Map.Entry<Integer, RuntimeFilter>> joinFilters = new ArrayList<>();
  private final Source source;

  /// @param published the run-time filters of the joins above, by id
  public TableScan(
      PlanNode.Scan node,
      Table table,
      Map<Integer, RuntimeFilter> published,
      Evaluators evaluators) {
    this.node = node;
    this.tableWidth = table.columns().size();
    this.evaluators = evaluators;
    for (FilterTarget target : node.runtimeFilters()) {
      RuntimeFilter filter = published.get(target.filter());
      if (filter != null) {
        joinFilters.add(Map.entry(target.column(), filter));
      }
    }
    boolean pushes =
        !(node.conjuncts().isEmpty() && joinFilters.isEmpty())
            && evaluators.session().isOn("pxf_enable_filter_pushdown");
    List<Filter> pushed = new ArrayList<>();
    if (pushes) {
      pushFilters(table, pushed);
    } else {
      conjuncts.addAll(node.conjuncts());
    }
    Set<Integer> columns = new TreeSet<>(node.columns());
    conjuncts.forEach(conjunct -> columns.addAll(conjunct.columns()));
    joinFilters.forEach(filter -> columns.add(filter.getKey()));
    boolean dropsRows = !conjuncts.isEmpty() || !joinFilters.isEmpty();
    source =
        table.scan(
            new Scan(List.copyOf(columns), pushed, dropsRows ? OptionalLong.empty() : node.limit()),
            new PartitionPruner(
                table,
                pushes ? node.conjuncts() : List.of(),
                pushes ? joinFilters : List.of(),
                evaluators));
  }

  private void pushFilters(Table table, List<Filter> pushed) {
    for (Expression conjunct : node.conjuncts()) {
      Optional<Filter> filter = SourceFilters.translate(conjunct, evaluators::value);
      Pushdown answer = filter.map(table::pushdown).orElse(Pushdown.UNSUPPORTED);
      if (answer != Pushdown.UNSUPPORTED) {
        pushed.add(filter.orElseThrow());
      }
      if (answer != Pushdown.EXACT || !SourceFilters.isExact(conjunct)) {
        conjuncts.add(conjunct);
      }
    }
    for (Map.Entry<Integer, RuntimeFilter> entry : joinFilters) {
      for (Filter filter : entry.getValue().forSource(entry.getKey())) {
        if (table.pushdown(filter) != Pushdown.UNSUPPORTED) {
          pushed.add(filter);
        }
      }
    }
  }

  /// Lists the fragments. The scope closes the source and its readers.
  public Pipeline open(Scope scope, @Nullable NodeStatistics statistics) {
    scope.own(
        succeeded -> {
          try (source) {
            if (succeeded) {
              source.finish();
            }
          }
        });
    List<? extends Fragment> fragments = source.fragments();
    if (statistics != null) {
      statistics.countFragments(0, source.skippedFragments());
    }
    if (fragments.isEmpty()) {
      return Pipeline.EMPTY;
    }
    return new Pipeline(
        fragments.size(),
        () -> {
          ScanLane lane = new ScanLane(fragments, statistics);
          scope.own(_ -> lane.closeReader());
          return lane;
        });
  }

  private final class ScanLane implements Lane {
    private final List<? extends Fragment> fragments;
    private final @Nullable NodeStatistics statistics;
    private final ScanFilter filter = new ScanFilter(conjuncts, joinFilters, evaluators);
    private final LazyColumns rows = new LazyColumns(tableWidth, filter.size());
    private @Nullable BatchReader reader;

    ScanLane(List<? extends Fragment> fragments, @Nullable NodeStatistics statistics) {
      this.fragments = fragments;
      this.statistics = statistics;
    }

    @Override
    public void start(int split) {
      reader = source.open(fragments.get(split));
      if (statistics != null) {
        statistics.countFragments(1, 0);
      }
    }

    @Override
    public @Nullable Batch next() {
      if (reader == null || !rows.advance(reader)) {
        closeReader();
        return null;
      }
      filter.apply(rows);
      return rows.rowCount() == 0 ? Batch.EMPTY : rows.packed(node.columns());
    }

    void closeReader() {
      BatchReader open = reader;
      reader = null;
      if (open != null) {
        open.close();
      }
    }
  }
}
