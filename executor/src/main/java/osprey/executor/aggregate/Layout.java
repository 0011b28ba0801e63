package osprey.executor.aggregate;

import java.util.List;
import java.util.OptionalInt;
import osprey.spi.type.Type;

/// What a grouping takes from each batch of one of its inputs.
record Layout(List<Type> types, List<Integer> keys, List<Feed> feeds) {
  /// Where one call finds its input.
  ///
  /// @param call the call's place among the aggregation's calls
  record Feed(int call, List<Integer> arguments, OptionalInt filter) {}
}
