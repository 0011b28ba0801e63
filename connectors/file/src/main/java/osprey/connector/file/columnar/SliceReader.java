package osprey.connector.file.columnar;

import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import osprey.connector.file.cache.CachedColumn;
import osprey.connector.file.cache.CachedColumnBuilder;
import osprey.connector.file.cache.FileCache;
import osprey.connector.file.columnar.bytes.DamagedDataException;
import osprey.connector.file.columnar.bytes.ReaderMemory;
import osprey.connector.file.columnar.convert.Conversions;
import osprey.connector.file.columnar.convert.VectorConverter;
import osprey.connector.file.columnar.prune.ColumnSummary;
import osprey.connector.file.columnar.prune.Pruner;
import osprey.connector.file.format.BadRows;
import osprey.connector.file.io.FileErrors;
import osprey.connector.file.io.FileInput;
import osprey.spi.connector.BatchReader;
import osprey.spi.type.Type;
import osprey.spi.vector.ConstantVector;
import osprey.spi.vector.Selection;
import osprey.spi.vector.Vector;
import osprey.spi.vector.VectorBuilder;

/// Reads a slice, each column from the cache or from the file. The file is opened only if a column
/// has to come from it.
final class SliceReader implements PositionedReader {
  /// A column is decoded whole for the cache, on its first use, if the query wants at least one row
  /// in this many: all its pages must be decompressed then anyway.
  private static final int DENSE_ENOUGH = 128;

  /// About what a cached value takes, for deciding whether a column will fit.
  private static final int TYPICAL_VALUE_BYTES = 4;

  /// Cached for a column that cannot be, so that no query tries again.
  private static final Object UNCACHEABLE = new Object();

  private record ColumnKey(
      ColumnarFormat.FileKey file, Slice slice, int field, Type type, ReadRules rules) {}

  private interface ColumnReader {
    Vector read(int batch, Selection rows) throws IOException;
  }

  private final ColumnarScan scan;
  private final Slice slice;
  private final DeclaredColumns columns;
  private final boolean checksEveryColumn;
  private final RowErrors errors;
  private final @Nullable ColumnReader[] readers;
  private final ReaderMemory memory;
  private @Nullable FileInput input;
  private ColumnarFile.@Nullable GroupReader group;
  private @Nullable BitSet wantedBatches;
  private int batch = -1;

  SliceReader(ColumnarScan scan, Slice slice, BadRows badRows) {
    this.scan = scan;
    this.slice = slice;
    this.columns = scan.columns();
    this.checksEveryColumn = badRows.tolerated();
    this.errors = new RowErrors(columns, badRows, this::rowsBeforeBatch);
    this.readers = new ColumnReader[columns.size()];
    this.memory = new ReaderMemory(scan.request().memory(), columns.uri());
  }

  BatchReader withoutBadRows() {
    return errors.withoutBadRows(this);
  }

  /// Starts to fetch the columns that are not cached, unless the filters leave no batch.
  void prefetch() {
    if (!wantedBatches().isEmpty() && !uncachedFields().isEmpty()) {
      guard(this::group).prefetch();
    }
  }

  @Override
  public int advance() {
    int next = wantedBatches().nextSetBit(batch + 1);
    if (next < 0) {
      return 0;
    }
    batch = next;
    return slice.rowCountOf(batch);
  }

  @Override
  public Vector read(int column, Selection rows) {
    if (rows.count() == 0) {
      return VectorBuilder.of(columns.column(column).type()).build();
    }
    ColumnReader reader = readers[column] == null ? open(column, rows) : readers[column];
    readers[column] = reader;
    return guard(() -> reader.read(batch, rows));
  }

  @Override
  public void close() {
    try (memory;
        FileInput _ = input;
        ColumnarFile.GroupReader _ = group) {
      input = null;
      group = null;
    } catch (IOException e) {
      throw FileErrors.of("close", columns.uri(), e);
    }
  }

  @Override
  public long rowsBeforeBatch() {
    return scan.footer().rowsBefore(slice.group()) + slice.firstRowOf(batch);
  }

  private BitSet wantedBatches() {
    if (wantedBatches == null) {
      wantedBatches =
          scan.pruner().candidates(slice.batchCount(), test -> guard(() -> batchesPassing(test)));
    }
    return wantedBatches;
  }

  private BitSet batchesPassing(Pruner.Test test) throws IOException {
    BitSet passing = new BitSet();
    passing.set(0, slice.batchCount());
    if (!columns.keepsValues(test.column())) {
      return passing;
    }
    if (cached(test.column()) instanceof CachedColumn cached) {
      for (int each = 0; each < slice.batchCount(); each++) {
        if (cached.bounds(each) instanceof CachedColumn.Bounds(long min, long max)) {
          passing.set(
              each,
              test.mayMatch().test(new ColumnSummary(1, ColumnSummary.UNKNOWN, min, max, false)));
        }
      }
      return passing;
    }
    int field = columns.field(test.column());
    if (!test.wantedValues().isEmpty() && !group().mayContainAny(field, test.wantedValues())) {
      return new BitSet();
    }
    List<ColumnSummary> index = group().index(field);
    return index.isEmpty() ? passing : batchesPassing(test, index);
  }

  private BitSet batchesPassing(Pruner.Test test, List<ColumnSummary> index) {
    BitSet passing = new BitSet();
    long runStart = -slice.firstRow();
    for (ColumnSummary run : index) {
      int from = Math.clamp(runStart, 0, slice.rowCount());
      int to = Math.clamp(runStart + run.rowCount(), 0, slice.rowCount());
      if (from < to && test.mayMatch().test(run)) {
        passing.set(from / slice.batchRows(), Math.ceilDiv(to, slice.batchRows()));
      }
      runStart += run.rowCount();
    }
    return passing;
  }

  private ColumnReader open(int column, Selection firstRows) {
    if (!columns.isStored(column)) {
      Vector nulls = ConstantVector.of(columns.column(column).type(), null);
      return (_, _) -> nulls;
    }
    Object entry = cached(column);
    FileCache cache = scan.cache();
    if (entry == null
        && cache != null
        && isCacheable(column)
        && isWorthCaching(cache, column, firstRows)) {
      entry = decodeWhole(column, cache.largestEntry());
      cache.put(
          key(column), entry, entry instanceof CachedColumn whole ? whole.retainedBytes() : 0);
    }
    if (entry instanceof CachedColumn cached) {
      return cached.newReader()::read;
    }
    VectorConverter converter = columns.newConverter(column);
    ColumnCursor cursor = guard(() -> group().cursor(columns.field(column)));
    return (each, rows) ->
        converter.convert(
            cursor.read(slice.firstRowOf(each), rows), rows.count(), errors.of(column, rows));
  }

  private boolean isCacheable(int column) {
    Type type = columns.column(column).type();
    return CachedColumnBuilder.accepts(type)
        && !Conversions.usesSession(columns.fieldType(column), type);
  }

  private boolean isWorthCaching(FileCache cache, int column, Selection firstRows) {
    return switch (cache.miss(key(column), (long) slice.rowCount() * TYPICAL_VALUE_BYTES)) {
      case STORE -> true;
      case STORE_IF_CHEAP ->
          scan.request().scan().limit().orElse(Long.MAX_VALUE) >= slice.rowCount()
              && wantedBatches().cardinality() * 2 >= slice.batchCount()
              && firstRows.count() * DENSE_ENOUGH >= slice.rowCountOf(batch);
      case PASS -> false;
    };
  }

  /// A `CachedColumn`, or `UNCACHEABLE` if the column is too large or has a bad value, which must
  /// fail only the queries that read it.
  private Object decodeWhole(int column, long maxBytes) {
    VectorConverter converter = columns.newConverter(column);
    ColumnCursor cursor = guard(() -> group().cursor(columns.field(column)));
    CachedColumnBuilder builder = new CachedColumnBuilder(columns.column(column).type());
    BitSet badRows = new BitSet();
    for (int each = 0; each < slice.batchCount(); each++) {
      scan.request().session().checkCancelled();
      int firstRow = slice.firstRowOf(each);
      int count = slice.rowCountOf(each);
      Vector values =
          guard(
              () ->
                  converter.convert(
                      cursor.read(firstRow, Selection.all(count)),
                      count,
                      (row, _) -> badRows.set(row)));
      builder.add(values, count);
      if (!badRows.isEmpty() || builder.retainedBytes() > maxBytes) {
        return UNCACHEABLE;
      }
    }
    return builder.build();
  }

  private @Nullable Object cached(int column) {
    FileCache cache = scan.cache();
    return cache == null ? null : cache.get(key(column));
  }

  private ColumnKey key(int column) {
    return new ColumnKey(
        scan.key(), slice, columns.field(column), columns.column(column).type(), columns.rules());
  }

  private List<Integer> uncachedFields() {
    IntStream wanted =
        checksEveryColumn
            ? IntStream.range(0, columns.size())
            : scan.request().scan().columns().stream().mapToInt(Integer::intValue);
    return wanted
        .filter(column -> columns.isStored(column) && !(cached(column) instanceof CachedColumn))
        .mapToObj(columns::field)
        .toList();
  }

  private ColumnarFile.GroupReader group() throws IOException {
    if (group == null) {
      input = scan.request().store().open(scan.key().file());
      group = scan.footer().contents().open(input, slice.group(), uncachedFields(), memory);
    }
    return group;
  }

  private <T> T guard(DamagedDataException.Decoding<T> decoding) {
    return DamagedDataException.guard(columns.uri(), decoding);
  }
}
