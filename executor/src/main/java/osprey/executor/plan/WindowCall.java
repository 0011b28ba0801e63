package osprey.executor.plan;

import java.io.Serializable;
import java.util.List;
import java.util.OptionalInt;
import osprey.functions.call.Call;

/// A window function or an aggregate over a frame, with columns of the input as arguments.
///
/// @param filter a boolean column that picks the rows that an aggregate takes
public record WindowCall(Call call, List<Integer> arguments, OptionalInt filter, Frame frame)
    implements Serializable {}
