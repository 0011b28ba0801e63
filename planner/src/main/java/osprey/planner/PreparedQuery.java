package osprey.planner;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import osprey.catalog.lookup.CatalogView;
import osprey.catalog.lookup.Relation;
import osprey.executor.Execution;
import osprey.executor.plan.Lists;
import osprey.executor.plan.PlanNode;
import osprey.executor.stage.StagedPlan;
import osprey.planner.algebra.Plans;
import osprey.planner.algebra.TableUse;
import osprey.planner.binder.BoundQuery;
import osprey.planner.explain.Explanation;
import osprey.planner.physical.PhysicalPlan;
import osprey.spi.connector.Table;
import osprey.spi.session.SessionContext;

/// A planned statement. It does not change, so any session may run it, any number of times, for as
/// long as its names mean what they did.
public final class PreparedQuery {
  /// The relations of a plan as one execution sees them.
  public static final class Tables {
    private final IdentityHashMap<Relation, Relation> current;
    private final List<Table> scanned;

    private Tables(IdentityHashMap<Relation, Relation> current, List<TableUse> uses) {
      this.current = current;
      this.scanned =
          Lists.map(
              uses, use -> use.relation() == null ? use.table() : current(use.relation()).table());
    }

    /// What the executor needs beside the plan.
    public List<Table> scanned() {
      return scanned;
    }

    private List<List<Integer>> partitionColumns() {
      return Lists.map(scanned, Table::partitionColumns);
    }

    /// Today's form of one of the bound query's relations.
    public Relation current(Relation bound) {
      return current.getOrDefault(bound, bound);
    }
  }

  private static final long OWN_BYTES = 8 << 10;
  private static final long BYTES_PER_TERM = 300;

  private final BoundQuery bound;
  private final long foldedBytes;
  private final PhysicalPlan physical;

  /// Of each scanned table. A later statement must not ask the plan's own tables, which would
  /// consult their sources as the session that made the plan.
  private final List<List<Integer>> partitionColumns;

  /// @param foldedBytes the size of the constants that planning has computed
  PreparedQuery(BoundQuery bound, PhysicalPlan physical, long foldedBytes) {
    this.foldedBytes = foldedBytes;
    this.bound = bound;
    this.physical = physical;
    partitionColumns = isReusable() ? tablesAsBound().partitionColumns() : List.of();
  }

  public BoundQuery bound() {
    return bound;
  }

  public PlanNode plan() {
    return physical.root();
  }

  /// Null if it all runs in the server.
  public @Nullable StagedPlan stages() {
    return physical.stages();
  }

  /// A table function's columns depend on what it finds, so its plan serves one execution.
  public boolean isReusable() {
    return physical.tables().stream().allMatch(use -> use.relation() != null);
  }

  /// Roughly the heap that it takes.
  public long estimateBytes() {
    return OWN_BYTES + Plans.termCount(bound.plan()) * BYTES_PER_TERM + foldedBytes;
  }

  /// The tables for the statement that made the plan, which need no second look-up.
  public Tables tablesAsBound() {
    return new Tables(new IdentityHashMap<>(), physical.tables());
  }

  /// The tables for a later statement, or nothing if the plan is stale.
  public Optional<Tables> tables(CatalogView catalog) {
    catalog.prefetch(bound.relations());
    IdentityHashMap<Relation, Relation> current = new IdentityHashMap<>();
    for (Relation relation : bound.relations()) {
      Optional<Relation> fresh = catalog.refresh(relation);
      if (fresh.isEmpty()) {
        return Optional.empty();
      }
      current.put(relation, fresh.get());
    }
    return Optional.of(new Tables(current, physical.tables()))
        .filter(tables -> tables.partitionColumns().equals(partitionColumns));
  }

  /// Describes the plan.
  ///
  /// @param execution for ANALYZE, one that has recorded its statistics
  public Explanation explain(
      Explanation.Options options, @Nullable Execution execution, SessionContext session) {
    return new Explanation(physical, options, execution, session);
  }
}
