package osprey.storage.table;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import osprey.spi.vector.Batch;
import osprey.spi.vector.Gatherer;
import osprey.spi.vector.Selection;
import osprey.spi.vector.Vector;

/// Passes on a segment's batches without some of its rows.
final class RowRemover implements Consumer<Batch> {
  private final BitSet removed;
  private final Consumer<Batch> next;
  private final List<Gatherer> gatherers;
  private final int[] kept = new int[Batch.MAX_ROWS];
  private int firstRow;

  RowRemover(BitSet removed, int width, Consumer<Batch> next) {
    this.removed = removed;
    this.next = next;
    gatherers = Stream.generate(Gatherer::new).limit(width).toList();
  }

  @Override
  public void accept(Batch batch) {
    int count = 0;
    for (int row = 0; row < batch.rowCount(); row++) {
      if (!removed.get(firstRow + row)) {
        kept[count++] = row;
      }
    }
    firstRow += batch.rowCount();
    if (count > 0) {
      Selection selection = new Selection(kept, count);
      Vector[] columns = new Vector[gatherers.size()];
      Arrays.setAll(columns, i -> gatherers.get(i).select(batch.column(i), selection));
      next.accept(new Batch(columns, count));
    }
  }
}
