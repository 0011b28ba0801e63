package osprey.executor.plan;

import java.io.Serializable;

/// The rows of its partition that a window call sees from each row.
public record Frame(Unit unit, Bound start, Bound end, Exclusion exclusion)
    implements Serializable {
  /// The frame of a call that names none.
  public static final Frame DEFAULT =
      new Frame(Unit.RANGE, new Bound.Unbounded(), new Bound.CurrentRow(), Exclusion.NO_OTHERS);

  public enum Unit {
    ROWS,
    RANGE,
    GROUPS
  }

  public enum Exclusion {
    NO_OTHERS,
    CURRENT_ROW,
    GROUP,
    TIES
  }

  public sealed interface Bound extends Serializable {
    /// The partition's first row as a start, and its last as an end.
    record Unbounded() implements Bound {}

    record CurrentRow() implements Bound {}

    /// A number of ROWS or GROUPS. The executor refuses one that is NULL or negative.
    ///
    /// @param count a row-independent `bigint`
    record Offset(Expression count, boolean preceding) implements Bound {}

    /// A RANGE offset, already applied.
    ///
    /// @param column holds each row's sort key plus or minus the offset, in the key's storage
    record Value(int column) implements Bound {}
  }
}
