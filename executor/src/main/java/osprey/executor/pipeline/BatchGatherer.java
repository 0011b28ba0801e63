package osprey.executor.pipeline;

import java.util.Arrays;
import java.util.List;
import osprey.spi.vector.Batch;
import osprey.spi.vector.Gatherer;
import osprey.spi.vector.Vector;

/// Picks the same rows out of several vectors. A result lasts until the next call.
public final class BatchGatherer {
  private final Gatherer[] gatherers;

  public BatchGatherer(int columnCount) {
    gatherers = new Gatherer[columnCount];
    Arrays.setAll(gatherers, _ -> new Gatherer());
  }

  public Gatherer column(int index) {
    return gatherers[index];
  }

  /// The rows are ascending and do not repeat.
  public Batch select(Batch source, int[] rows, int count) {
    return count == source.rowCount() ? source : take(source, rows, count);
  }

  public Batch take(Batch source, int[] rows, int count) {
    return take(Arrays.asList(source.columns()), rows, count);
  }

  public Batch take(List<? extends Vector> sources, int[] rows, int count) {
    Vector[] taken = new Vector[gatherers.length];
    for (int column = 0; column < taken.length; column++) {
      taken[column] = gatherers[column].take(sources.get(column), rows, count);
    }
    return new Batch(taken, count);
  }

  /// Consecutive rows.
  public Batch slice(List<? extends Vector> sources, int from, int count) {
    return take(sources, RowNumbers.range(from, count), count);
  }
}
