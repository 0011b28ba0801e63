package osprey.planner.optimizer.rules;

import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.plan.RelOptCostImpl;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.hep.HepMatchOrder;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import osprey.planner.algebra.Rel;
import osprey.spi.session.SessionContext;

/// A set of rules that Calcite's heuristic planner applies until none matches.
public enum Phase {
  /// Moves filters and limits towards the scans, and into them.
  PUSH_FILTERS(
      EmptyRules.ALL,
      FilterRules.ALL,
      JoinRules.ALL,
      ProjectionRules.MERGING,
      LimitRules.ALL,
      AggregateRules.ALL),
  /// Tidies up after column pruning, and tells the scans which columns are left.
  PUSH_PROJECTIONS(ProjectionRules.MERGING, ProjectionRules.INTO_SCAN);

  @SuppressWarnings("ImmutableEnumChecker") // A program holds no state of a run.
  private final HepProgram program;

  @SafeVarargs
  Phase(List<Rule>... groups) {
    List<RelOptRule> rules = new ArrayList<>();
    for (List<Rule> group : groups) {
      rules.addAll(group);
    }
    program =
        HepProgram.builder()
            .addMatchOrder(HepMatchOrder.ARBITRARY)
            .addRuleCollection(rules)
            .build();
  }

  public Rel apply(Rel plan, SessionContext session) {
    HepPlanner planner =
        new HepPlanner(program, null, true, null, RelOptCostImpl.FACTORY) {
          @Override
          public void checkCancel() {
            session.checkCancelled();
          }
        };
    planner.setLargePlanMode(true);
    planner.setRoot(plan);
    return (Rel) planner.findBestExp();
  }
}
