package osprey.connector.file.sequence;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.stream.LongStream;
import osprey.connector.file.format.BadRows;
import osprey.connector.file.format.FileScan;
import osprey.connector.file.format.ReadRequest;
import osprey.connector.file.io.Closing;
import osprey.connector.file.io.DataFile;
import osprey.connector.file.records.RecordReader;
import osprey.connector.file.records.RecordScan;
import osprey.connector.file.text.TextFormat;
import osprey.functions.text.ByteSink;
import osprey.spi.connector.BatchReader;
import osprey.spi.connector.Fragment;

/// One scan of a SequenceFile, in ranges of bytes.
final class SequenceScan implements FileScan {
  private static final long RANGE_BYTES = 32 << 20;

  /// Sync marks are farther apart than this, so smaller ranges would hold no records.
  private static final long MIN_RANGE_BYTES = 2000;

  /// Makes the reader of a range.
  interface Decoding {
    /// @param firstRow the number in the file of the cursor's first record; slow to find
    BatchReader open(SequenceCursor cursor, LongSupplier firstRow, BadRows badRows);
  }

  record Range(long start, long end) implements Fragment {}

  private final DataFile file;
  private final ReadRequest request;
  private final String declared;
  private final Decoding decoding;

  /// How many records each range holds, by its start. Counted only when an error needs a number.
  private final Map<Long, Long> recordCounts = new ConcurrentHashMap<>();

  /// @param declared the class of values that the DDL names, or empty
  SequenceScan(DataFile file, ReadRequest request, String declared, Decoding decoding) {
    this.declared = declared;
    this.file = file;
    this.request = request;
    this.decoding = decoding;
  }

  /// A scan whose records are read as lines of delimited text.
  ///
  /// @param spellers gives what writes a cursor's current record
  static SequenceScan ofLines(
      DataFile file,
      ReadRequest request,
      String declared,
      TextFormat lines,
      Function<SequenceCursor, Consumer<ByteSink>> spellers) {
    return new SequenceScan(
        file,
        request,
        declared,
        (cursor, firstRow, badRows) ->
            new RecordReader(
                new SequenceLines(cursor, firstRow, spellers.apply(cursor)),
                lines.layoutOfLines(request),
                RecordScan.describe(file),
                request.columns(),
                request.scan().columns(),
                badRows));
  }

  @Override
  public List<Range> fragments() {
    long size = Math.max(request.fragmentSize(RANGE_BYTES), MIN_RANGE_BYTES);
    long header = file.length() <= size ? 0 : headerLength();
    return LongStream.iterate(header + size, end -> end - size < file.length(), end -> end + size)
        .mapToObj(end -> new Range(end == header + size ? 0 : end - size, end))
        .toList();
  }

  @Override
  public BatchReader open(Fragment fragment, BadRows badRows) {
    Range range = (Range) fragment;
    SequenceCursor cursor = cursor(range);
    AtomicLong firstRow = new AtomicLong();
    return Closing.onFailure(
        cursor::close,
        () ->
            decoding.open(
                cursor,
                () -> firstRow.updateAndGet(known -> known > 0 ? known : 1 + recordsBefore(range)),
                badRows));
  }

  /// No range but the first may begin within the header, since Hadoop would take it to the first
  /// record too.
  private long headerLength() {
    try (SequenceCursor cursor = cursor(new Range(0, 0))) {
      return cursor.position();
    }
  }

  private SequenceCursor cursor(Range range) {
    return new SequenceCursor(file, request.store(), declared, range.start(), range.end());
  }

  private long recordsBefore(Range range) {
    return fragments().stream()
        .takeWhile(other -> !other.equals(range))
        .mapToLong(other -> recordCounts.computeIfAbsent(other.start(), _ -> count(other)))
        .sum();
  }

  private long count(Range range) {
    request.session().checkCancelled();
    try (SequenceCursor cursor = cursor(range)) {
      long count = 0;
      while (cursor.next()) {
        count++;
      }
      return count;
    }
  }
}
