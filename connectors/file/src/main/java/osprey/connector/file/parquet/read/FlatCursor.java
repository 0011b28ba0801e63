package osprey.connector.file.parquet.read;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import osprey.connector.file.columnar.ColumnCursor;
import osprey.connector.file.parquet.schema.Node;
import osprey.spi.vector.Batch;
import osprey.spi.vector.Selection;
import osprey.spi.vector.Vector;
import osprey.spi.vector.VectorBuilder;

/// Reads a column that has one entry for each row.
final class FlatCursor implements ColumnCursor {
  private final PageReader pages;
  private final ValueBuffer buffer;

  /// Joins the parts of a batch whose pages cannot share one vector.
  private final VectorBuilder joined;

  private final boolean pointsIntoPages;
  private @Nullable Page page;
  private int pageEnd;
  private int position;

  FlatCursor(Node.Leaf leaf, PageReader pages, int rowCount) {
    this.pages = pages;
    this.buffer = new ValueBuffer(leaf, Math.min(rowCount, Batch.MAX_ROWS));
    this.joined = VectorBuilder.of(leaf.type().type());
    this.pointsIntoPages = leaf.physical().isBytes();
  }

  @Override
  public Vector read(int firstRow, Selection selection) throws IOException {
    int[] rows = selection.rows();
    int count = selection.count();
    joined.clear();
    for (int from = 0; from < count; ) {
      int row = firstRow + rows[from];
      Page current = page != null && row < pageEnd ? page : openPageOf(row, from);
      int to = count;
      if (firstRow + rows[count - 1] >= pageEnd) {
        int found = Arrays.binarySearch(rows, from, count, pageEnd - firstRow);
        to = found >= 0 ? found : -found - 1;
      }
      buffer.skip(current, row - position);
      buffer.addRows(current, rows, from, to);
      position = firstRow + rows[to - 1] + 1;
      from = to;
    }
    if (joined.size() == 0) {
      return buffer.take(requireNonNull(page), pages);
    }
    flush(count);
    return joined.build();
  }

  /// @param rowsSoFar how many rows of the batch have been decoded
  private Page openPageOf(int row, int rowsSoFar) throws IOException {
    if (page != null && !page.usesDictionary() && pointsIntoPages) {
      flush(rowsSoFar);
    }
    while (pages.nextEntryCount() <= row - pageEnd) {
      pageEnd += pages.nextEntryCount();
      pages.skip();
    }
    if (page != null && page.usesDictionary() != pages.nextUsesDictionary()) {
      flush(rowsSoFar);
    }
    position = pageEnd;
    pageEnd += pages.nextEntryCount();
    page = pages.read();
    return page;
  }

  private void flush(int rowsSoFar) throws IOException {
    if (!buffer.isEmpty()) {
      joined.appendAll(buffer.take(requireNonNull(page), pages), rowsSoFar - joined.size());
    }
  }
}
