package osprey.connector.file.parquet.read;

import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;
import osprey.connector.file.columnar.bytes.ByteCursor;
import osprey.connector.file.columnar.bytes.DamagedDataException;
import osprey.connector.file.columnar.bytes.RawValues;
import osprey.connector.file.columnar.bytes.Spans;
import osprey.connector.file.columnar.prune.ColumnSummary;
import osprey.connector.file.parquet.encoding.Physical;
import osprey.connector.file.parquet.schema.LeafType;
import osprey.connector.file.parquet.schema.Node;
import osprey.spi.type.Storage;

/// Reads the statistics of column chunks and pages, trusting only those that follow SQL's order.
final class ChunkStatistics {
  private ChunkStatistics() {}

  static ColumnSummary of(Node.Leaf leaf, int rowCount, @Nullable Statistics statistics) {
    if (statistics == null) {
      return summary(leaf, rowCount, ColumnSummary.UNKNOWN, null, null, true);
    }
    boolean current = statistics.isSetMin_value() && statistics.isSetMax_value();
    boolean usable = current || leaf.type().order() == LeafType.Order.SIGNED;
    boolean cut =
        (statistics.isSetIs_min_value_exact() && !statistics.isIs_min_value_exact())
            || (statistics.isSetIs_max_value_exact() && !statistics.isIs_max_value_exact());
    // Bounds that were cut short still bound strings, but not decimals.
    usable &= !cut || leaf.type().type().storage() == Storage.BYTES;
    return summary(
        leaf,
        rowCount,
        statistics.isSetNull_count() ? statistics.getNull_count() : ColumnSummary.UNKNOWN,
        !usable ? null : current ? statistics.min_value : statistics.min,
        !usable ? null : current ? statistics.max_value : statistics.max,
        !statistics.isSetNan_count() || statistics.getNan_count() != 0);
  }

  /// A summary of each page, or none if the two indexes disagree.
  static List<ColumnSummary> ofPages(
      Node.Leaf leaf, int rowCount, ColumnIndex index, List<PageLocation> pages) {
    if (pages.isEmpty()
        || pages.getFirst().getFirst_row_index() != 0
        || pages.size() != index.getNull_pagesSize()) {
      return List.of();
    }
    List<ColumnSummary> summaries = new ArrayList<>();
    for (int page = 0; page < pages.size(); page++) {
      long end = page + 1 < pages.size() ? pages.get(page + 1).getFirst_row_index() : rowCount;
      long rows = end - pages.get(page).getFirst_row_index();
      DamagedDataException.check(rows >= 0 && rows <= rowCount, "a page index is out of order");
      long nulls =
          index.isSetNull_counts()
              ? requireNonNull(index.getNull_counts()).get(page)
              : ColumnSummary.UNKNOWN;
      // Some writers mark a page as NULL when they only lack its bounds, so the count decides.
      boolean bounded = !requireNonNull(index.getNull_pages()).get(page);
      summaries.add(
          summary(
              leaf,
              rows,
              nulls,
              bounded ? requireNonNull(index.getMin_values()).get(page) : null,
              bounded ? requireNonNull(index.getMax_values()).get(page) : null,
              true));
    }
    return summaries;
  }

  private static ColumnSummary summary(
      Node.Leaf leaf,
      long rowCount,
      long nullCount,
      @Nullable ByteBuffer min,
      @Nullable ByteBuffer max,
      boolean nanPossible) {
    return ColumnSummary.checked(
        rowCount,
        leaf.maxDefinition() == 0 ? 0 : nullCount,
        decode(leaf, min),
        decode(leaf, max),
        nanPossible && leaf.type().type().storage() == Storage.DOUBLE);
  }

  private static @Nullable Object decode(Node.Leaf leaf, @Nullable ByteBuffer bound) {
    Physical physical = leaf.physical();
    if (bound == null || leaf.type().order() == LeafType.Order.NONE) {
      return null;
    }
    int length = bound.remaining();
    if (physical.isVariable()
        ? length == 0 && leaf.type().type().storage() != Storage.BYTES
        : length != Math.max(physical.width(), 1)) {
      return null;
    }
    byte[] bytes = new byte[length + ByteCursor.PADDING];
    bound.get(bound.position(), bytes, 0, length);
    RawValues raw = new RawValues(1);
    if (physical.isVariable()) {
      raw.values()[0] = Spans.of(0, length);
    } else {
      physical.plainDecoder(new ByteCursor(bytes, 0, length)).read(raw.values(), 0, 1);
    }
    return leaf.type().mapping().apply(raw.filled(1, bytes, null)).get(0);
  }
}
