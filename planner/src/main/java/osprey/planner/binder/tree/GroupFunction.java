package osprey.planner.binder.tree;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Something computed once for each group.
public sealed interface GroupFunction {
  /// What it evaluates on each input row.
  List<Scalar> expressions();

  /// A call of an aggregate. That of an ordered-set aggregate lists the direct arguments and then
  /// the sorted ones, which `order` holds too unless the aggregate sorts them itself.
  record Aggregate(
      Scalar.Apply function, boolean distinct, List<SortKey> order, @Nullable Scalar filter)
      implements GroupFunction {
    @Override
    public List<Scalar> expressions() {
      return Stream.of(
              function.operands().stream(),
              order.stream().map(SortKey::value),
              Stream.ofNullable(filter))
          .flatMap(Function.identity())
          .toList();
    }
  }

  /// GROUPING: a bit for each key, set where the row's grouping set leaves that key out.
  record Grouping(List<Scalar> expressions, Place place) implements GroupFunction {}
}
