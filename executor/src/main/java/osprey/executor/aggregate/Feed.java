package osprey.executor.aggregate;

import java.util.List;
import java.util.OptionalInt;

/// Where one of an aggregation's calls finds its input in a batch.
///
/// @param call the call's place among the aggregation's calls
record Feed(int call, List<Integer> arguments, OptionalInt filter) {}
