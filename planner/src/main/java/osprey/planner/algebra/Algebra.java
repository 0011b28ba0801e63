package osprey.planner.algebra;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rex.RexNode;
import osprey.spi.type.Type;

/// The start of one statement's plan: it makes the leaves, and numbers what must be unique.
public final class Algebra {
  private final RelOptCluster cluster =
      RelOptCluster.create(new HepPlanner(HepProgram.builder().build()), Scalars.REX);
  private int nextId;

  /// A number for a correlation slot or a recursive query.
  public int newId() {
    return nextId++;
  }

  /// All the table's columns.
  public Rel scan(TableUse table) {
    return new ScanRel(
        cluster,
        table,
        IntStream.range(0, table.table().columns().size()).boxed().toList(),
        List.of());
  }

  /// The expressions read no column. Where one holds a subquery, use a union of projections.
  public Rel values(List<Type> types, List<List<RexNode>> rows) {
    return new ValuesRel(cluster, types, rows);
  }

  /// One row of no columns, for a SELECT without FROM.
  public Rel oneRow() {
    return values(List.of(), List.of(List.of()));
  }

  /// The rows of the last step of the `RecursiveRel` with this id.
  public Rel workTable(int id, List<Type> types) {
    return new WorkTableRel(cluster, id, types);
  }
}
