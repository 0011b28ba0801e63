package osprey.functions.aggregate;

import osprey.functions.call.Sql;

/// The functions that need an `OVER` clause.
@Sql({
  "row_number rank dense_rank() -> int8",
  "percent_rank cume_dist() -> float8",
  "ntile(int4) -> int4",
  "lag lead first_value last_value(anyelement) -> anyelement",
  "lag lead nth_value(anyelement, int4) -> anyelement",
  "lag lead(anycompatible, int4, anycompatible) -> anycompatible"
})
public final class WindowFunctions {
  private WindowFunctions() {}
}
