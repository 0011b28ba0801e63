package osprey.executor.plan;

import java.io.Serializable;
import java.util.List;
import java.util.OptionalInt;
import osprey.functions.call.Call;

/// One aggregate over columns of the input.
///
/// @param filter a boolean column that picks the rows to aggregate
/// @param order the order in which the rows reach the aggregate, if it matters
public record AggregateCall(
    Call call, List<Integer> arguments, boolean distinct, OptionalInt filter, List<SortKey> order)
    implements Serializable {
  public static AggregateCall of(Call call, List<Integer> arguments) {
    return new AggregateCall(call, arguments, false, OptionalInt.empty(), List.of());
  }
}
