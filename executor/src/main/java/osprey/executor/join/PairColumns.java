package osprey.executor.join;

import java.util.List;
import osprey.executor.pipeline.BatchGatherer;
import osprey.executor.pipeline.RowStore;
import osprey.spi.vector.Batch;
import osprey.spi.vector.Gatherer;
import osprey.spi.vector.Vector;

/// Gathers columns of pairs, by their positions in the probe's columns followed by the build's.
final class PairColumns {
  private final List<Integer> positions;
  private final int probeWidth;
  private final RowStore build;
  private final BatchGatherer gatherers;

  PairColumns(List<Integer> positions, int probeWidth, RowStore build) {
    this.positions = positions;
    this.probeWidth = probeWidth;
    this.build = build;
    this.gatherers = new BatchGatherer(positions.size());
  }

  /// A column for each position, in their order.
  ///
  /// @param distinctRows whether no probe row comes twice
  Batch gather(Batch probe, Pairs pairs, boolean distinctRows) {
    boolean wholeProbe = distinctRows && pairs.count == probe.rowCount();
    Vector[] columns = new Vector[positions.size()];
    for (int i = 0; i < columns.length; i++) {
      int position = positions.get(i);
      Gatherer gatherer = gatherers.column(i);
      if (position >= probeWidth) {
        columns[i] = build.take(position - probeWidth, pairs.buildRows, pairs.count, gatherer);
      } else if (wholeProbe) {
        columns[i] = probe.column(position);
      } else {
        columns[i] = gatherer.take(probe.column(position), pairs.probeRows, pairs.count);
      }
    }
    return new Batch(columns, pairs.count);
  }

  /// As `gather`, but with each column at its position, and nothing in between.
  Batch gatherInPlace(Batch probe, Pairs pairs, boolean distinctRows) {
    Batch packed = gather(probe, pairs, distinctRows);
    Vector[] columns = new Vector[probeWidth + build.columns().size()];
    for (int i = 0; i < positions.size(); i++) {
      columns[positions.get(i)] = packed.column(i);
    }
    return new Batch(columns, pairs.count);
  }
}
