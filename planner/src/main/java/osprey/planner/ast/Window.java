package osprey.planner.ast;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// What follows OVER.
///
/// @param base the named window that this one starts from
/// @param reference whether it is `OVER name`, which takes the named window's frame too
public record Window(
    @Nullable Identifier base,
    boolean reference,
    List<Expression> partitionBy,
    List<SortItem> orderBy,
    @Nullable Frame frame,
    int position) {

  public record Named(Identifier name, Window window) {}

  public record Frame(Unit unit, Bound start, Bound end, Exclusion exclusion) {}

  /// One end of a frame.
  ///
  /// @param offset set for PRECEDING and FOLLOWING
  public record Bound(BoundKind kind, @Nullable Expression offset) {}

  public enum Unit {
    ROWS,
    RANGE,
    GROUPS
  }

  public enum BoundKind {
    UNBOUNDED_PRECEDING,
    PRECEDING,
    CURRENT_ROW,
    FOLLOWING,
    UNBOUNDED_FOLLOWING
  }

  public enum Exclusion {
    NO_OTHERS,
    CURRENT_ROW,
    GROUP,
    TIES
  }
}
