package osprey.planner.optimizer.rules;

import java.util.BitSet;
import java.util.List;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;
import osprey.planner.algebra.Lists;
import osprey.planner.algebra.ProjectRel;
import osprey.planner.algebra.Rel;
import osprey.planner.algebra.Rewrites;
import osprey.planner.algebra.Scalars;
import osprey.planner.algebra.ScanRel;
import osprey.planner.algebra.Term;

/// Merges projections with each other and with scans.
final class ProjectionRules {
  /// Repeating a large expression could make a plan grow exponentially.
  private static final int MAX_REPEATED_NODES = 24;

  static final List<Rule> MERGING =
      List.of(
          Rule.on(
              "RemoveProjection",
              ProjectRel.class,
              project ->
                  ProjectRel.isIdentity(project.input(), project.outputs())
                      ? project.input()
                      : null),
          Rule.on(
              "MergeProjections",
              ProjectRel.class,
              ProjectRel.class,
              (project, below) ->
                  isSafeToInline(project.outputs(), below.outputs())
                      ? new ProjectRel(
                          below.input(), Rewrites.inline(project.outputs(), below.outputs()))
                      : null));

  static final List<Rule> INTO_SCAN =
      List.of(
          Rule.on(
              "PushProjectionIntoScan",
              ProjectRel.class,
              ScanRel.class,
              ProjectionRules::intoScan));

  private ProjectionRules() {}

  static boolean isSafeToInline(List<RexNode> readers, List<RexNode> sources) {
    BitSet seen = new BitSet();
    for (RexNode reader : readers) {
      for (RexNode node : Rewrites.nodes(reader)) {
        if (Scalars.termOf(node) instanceof Term.ColumnAt(int index)) {
          RexNode source = sources.get(index);
          if (Rewrites.isVolatile(source)
              || (seen.get(index) && source.nodeCount() > MAX_REPEATED_NODES)) {
            return false;
          }
          seen.set(index);
        }
      }
    }
    return true;
  }

  private static @Nullable Rel intoScan(ProjectRel project, ScanRel scan) {
    ImmutableBitSet used = Rewrites.columns(project.outputs());
    if (used.cardinality() == scan.width()) {
      return null;
    }
    Rel narrowed = scan.with(Lists.map(used.toList(), scan.tableColumns()::get), scan.conditions());
    return project.rebuild(List.of(narrowed), output -> Rewrites.renumber(output, used::indexOf));
  }
}
