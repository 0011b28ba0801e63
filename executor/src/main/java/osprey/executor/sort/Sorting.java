package osprey.executor.sort;

import java.util.List;
import java.util.function.Function;
import osprey.executor.pipeline.Pipeline;
import osprey.executor.pipeline.RowStore;
import osprey.executor.pipeline.Scope;
import osprey.executor.plan.SortKey;
import osprey.spi.memory.Reservation;
import osprey.spi.type.Type;

/// ORDER BY.
public final class Sorting {

  /// A larger bound saves too little to be worth keeping the best rows as they come.
  private static final long MAX_TOP_ROWS = 200_000;

  private Sorting() {}

  /// The input in order, or at least its first `bound` rows.
  public static Pipeline sort(
      Function<Scope, Pipeline> input,
      List<Type> types,
      List<SortKey> keys,
      long bound,
      Scope scope) {
    if (bound == 0) {
      return Pipeline.EMPTY;
    }
    Function<Scope, Pipeline> candidates =
        bound > MAX_TOP_ROWS
            ? input
            : reading ->
                TopRows.candidates(input.apply(reading), types, keys, (int) bound, reading);
    Reservation reservation = scope.reserve("sorted rows");
    RowStore rows = RowStore.collect(candidates, types, false, scope, reservation);
    reservation.add((long) rows.rowCount() * Integer.BYTES);
    return rows.read(
        RowSorter.sort(rows, types, keys, scope), (int) Math.min(bound, rows.rowCount()));
  }
}
