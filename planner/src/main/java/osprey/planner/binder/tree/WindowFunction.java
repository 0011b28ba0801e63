package osprey.planner.binder.tree;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import osprey.planner.ast.Window;

/// A call of a window function, or of an aggregate over a window.
public record WindowFunction(
    Scalar.Apply function,
    @Nullable Scalar filter,
    List<Scalar> partition,
    List<SortKey> order,
    Frame frame) {

  /// The rows that the call sees. An offset is set for PRECEDING and FOLLOWING; for RANGE it is the
  /// sort key moved by the distance that the query gives.
  public record Frame(
      Window.Unit unit,
      Window.BoundKind start,
      @Nullable Scalar startOffset,
      Window.BoundKind end,
      @Nullable Scalar endOffset,
      Window.Exclusion exclusion) {
    public static final Frame DEFAULT =
        new Frame(
            Window.Unit.RANGE,
            Window.BoundKind.UNBOUNDED_PRECEDING,
            null,
            Window.BoundKind.CURRENT_ROW,
            null,
            Window.Exclusion.NO_OTHERS);
  }

  public List<Scalar> expressions() {
    List<Scalar> expressions = new ArrayList<>(function.operands());
    expressions.addAll(partition);
    expressions.addAll(SortKey.values(order));
    Stream.of(filter, frame.startOffset, frame.endOffset)
        .filter(Objects::nonNull)
        .forEach(expressions::add);
    return expressions;
  }

  /// The same call with each expression rewritten.
  public WindowFunction map(UnaryOperator<Scalar> rewrite) {
    return new WindowFunction(
        new Scalar.Apply(function.call(), function.operands().stream().map(rewrite).toList()),
        filter == null ? null : rewrite.apply(filter),
        partition.stream().map(rewrite).toList(),
        order.stream().map(key -> key.withValue(rewrite.apply(key.value()))).toList(),
        new Frame(
            frame.unit,
            frame.start,
            frame.startOffset == null ? null : rewrite.apply(frame.startOffset),
            frame.end,
            frame.endOffset == null ? null : rewrite.apply(frame.endOffset),
            frame.exclusion));
  }
}
