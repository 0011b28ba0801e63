package osprey.planner.algebra;

import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;
import osprey.executor.plan.Lists;

/// OFFSET and LIMIT, which are `bigint`s that read no column.
public final class LimitRel extends Rel {
  private final @Nullable RexNode offset;
  private final @Nullable RexNode count;
  private final List<RexNode> ties;

  /// @param ties for WITH TIES, the values by which the input is sorted; otherwise empty
  public LimitRel(
      Rel input, @Nullable RexNode offset, @Nullable RexNode count, List<RexNode> ties) {
    super(List.of(input), input.types());
    this.offset = offset;
    this.count = count;
    this.ties = List.copyOf(ties);
  }

  public @Nullable RexNode offset() {
    return offset;
  }

  public @Nullable RexNode count() {
    return count;
  }

  public List<RexNode> ties() {
    return ties;
  }

  /// Whether this is a bare OFFSET 0, as over a view that is a security barrier. It drops no row,
  /// but only leakproof conditions may pass beneath it.
  public boolean isBarrier() {
    return count == null && offset != null && Scalars.termOf(offset).equals(new Term.Constant(0L));
  }

  @Override
  public Rel rebuild(List<Rel> newInputs, UnaryOperator<RexNode> replace) {
    return new LimitRel(
        newInputs.getFirst(),
        offset == null ? null : replace.apply(offset),
        count == null ? null : replace.apply(count),
        Lists.map(ties, replace));
  }
}
