package osprey.connector.file.columnar;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import osprey.connector.file.cache.FileCache;
import osprey.connector.file.columnar.bytes.DamagedDataException;
import osprey.connector.file.columnar.convert.Conversions;
import osprey.connector.file.columnar.prune.ColumnSummary;
import osprey.connector.file.columnar.prune.Pruner;
import osprey.connector.file.format.BadRows;
import osprey.connector.file.format.FileScan;
import osprey.connector.file.format.ReadRequest;
import osprey.connector.file.io.Closing;
import osprey.connector.file.io.Uris;
import osprey.spi.connector.BatchReader;
import osprey.spi.connector.Fragment;
import osprey.spi.type.Type;

/// One scan's work on one Parquet or ORC file.
final class ColumnarScan implements FileScan {
  /// A slice decodes its group's dictionaries again, and may share pages with its neighbours.
  private static final int MAX_SLICES = 64;

  private static final int FEWEST_ROWS_WORTH_A_CORE = 100_000;

  /// Keeps a slice's columns small enough to cache.
  private static final int MOST_ROWS = 1 << 22;

  private static final long PREFERRED_BYTES = 32 << 20;

  /// To find its first page, a slice goes through those before it, which over a network means
  /// fetching them.
  private static final long PREFERRED_REMOTE_BYTES = 256 << 20;

  private static final int CORES = Runtime.getRuntime().availableProcessors();

  private final ColumnarFormat.FileKey key;
  private final Footer footer;
  private final DeclaredColumns columns;
  private final ReadRequest request;
  private final Pruner pruner;
  private final @Nullable FileCache cache;
  private final BitSet wantedGroups;

  ColumnarScan(
      ColumnarFormat.FileKey key, Footer footer, DeclaredColumns columns, ReadRequest request) {
    this.key = key;
    this.footer = footer;
    this.columns = columns;
    this.request = request;
    this.pruner = new Pruner(request.scan().filters());
    this.cache = ColumnarFormat.cache(request.store(), request.session());
    this.wantedGroups =
        DamagedDataException.guard(
            key.file().uri(), () -> pruner.candidates(groups().size(), this::groupsPassing));
  }

  @Override
  public List<Slice> fragments() {
    long fragmentSize = request.fragmentSize(isLocal() ? PREFERRED_BYTES : PREFERRED_REMOTE_BYTES);
    List<Slice> slices = new ArrayList<>();
    for (int group : wantedGroups.stream().toArray()) {
      long rows = groups().get(group).rowCount();
      long count = sliceCount(groups().get(group), fragmentSize);
      for (int i = 0; i < count; i++) {
        int firstRow = (int) (rows * i / count);
        slices.add(
            new Slice(
                group,
                firstRow,
                (int) (rows * (i + 1) / count) - firstRow,
                groups().get(group).batchRows()));
      }
    }
    return slices;
  }

  @Override
  public int skippedFragments() {
    return groups().size() - wantedGroups.cardinality();
  }

  /// Those of its whole row group. A column that is converted is read, since a value may not fit.
  @Override
  public Optional<Extremes> extremes(Fragment fragment, int column) {
    Slice slice = (Slice) fragment;
    Type type = columns.column(column).type();
    if (!columns.isStored(column)
        || !Conversions.alwaysFits(columns.fieldType(column), type)
        || !footer.contents().hasExactBounds(type.kind())) {
      return Optional.empty();
    }
    ColumnSummary rows =
        DamagedDataException.guard(key.file().uri(), () -> summary(slice.group(), column));
    // Bounds beside nothing but NULLs show that the writer was wrong in one of them.
    return (rows.min() == null) == rows.isAllNull()
        ? Optional.of(new Extremes(slice.rowCount(), rows.min(), rows.max()))
        : Optional.empty();
  }

  @Override
  public BatchReader open(Fragment fragment, BadRows badRows) {
    SliceReader reader = new SliceReader(this, (Slice) fragment, badRows);
    return Closing.onFailure(
        reader::close,
        () -> {
          if (!isLocal()) {
            reader.prefetch();
          }
          return reader.withoutBadRows();
        });
  }

  ColumnarFormat.FileKey key() {
    return key;
  }

  Footer footer() {
    return footer;
  }

  DeclaredColumns columns() {
    return columns;
  }

  ReadRequest request() {
    return request;
  }

  Pruner pruner() {
    return pruner;
  }

  @Nullable FileCache cache() {
    return cache;
  }

  private boolean isLocal() {
    return Uris.isLocal(key.file().uri());
  }

  private List<ColumnarFile.Group> groups() {
    return footer.contents().groups();
  }

  /// Groups are cut to the fragment size, and local ones further if they are too few to share among
  /// the cores.
  private long sliceCount(ColumnarFile.Group group, long fragmentSize) {
    int forCores =
        Math.min(
            Math.ceilDiv(2 * CORES, groups().size()), group.rowCount() / FEWEST_ROWS_WORTH_A_CORE);
    long forSize =
        Math.max(
            Math.ceilDiv(group.bytes(), fragmentSize), Math.ceilDiv(group.rowCount(), MOST_ROWS));
    return Math.min(
        Math.clamp(Math.max(isLocal() ? forCores : 1, forSize), 1, MAX_SLICES), group.rowCount());
  }

  private BitSet groupsPassing(Pruner.Test test) {
    BitSet passing = new BitSet();
    for (int group = 0; group < groups().size(); group++) {
      passing.set(group, test.mayMatch().test(summary(group, test.column())));
    }
    return passing;
  }

  private ColumnSummary summary(int group, int column) {
    int rows = groups().get(group).rowCount();
    if (!columns.isStored(column)) {
      return new ColumnSummary(rows, rows, null, null, false);
    }
    if (columns.rules().lenient() && !columns.keepsValues(column)) {
      return ColumnSummary.unknown(rows);
    }
    ColumnSummary summary = footer.contents().summary(group, columns.field(column));
    return columns.keepsValues(column) ? summary : summary.withoutBounds();
  }
}
