package osprey.connector.hive.acid;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import java.util.stream.LongStream;
import org.apache.hadoop.hive.common.ValidWriteIdList;
import osprey.connector.file.format.BadRows;
import osprey.connector.file.format.FileFormat;
import osprey.connector.file.format.FileScan;
import osprey.connector.file.format.ReadRequest;
import osprey.connector.file.io.DataFile;
import osprey.connector.hive.read.WholeFile;
import osprey.spi.connector.BatchReader;

/// The ids of the rows that committed transactions have deleted from one partition.
final class DeletedRows {
  /// A row's id is this and its number within it.
  ///
  /// @param bucket Hive's bucket property: a bucket number and a statement number
  private record Writer(long writeId, long bucket) {}

  private static final long[] NONE = {};

  private final Map<Writer, long[]> sortedRowIds = new HashMap<>();

  /// Reads the events of the delete deltas.
  ///
  /// @param charge is given the bytes that are about to be kept
  DeletedRows(
      List<DataFile> files,
      FileFormat format,
      ValidWriteIdList writeIds,
      ReadRequest request,
      LongConsumer charge) {
    ReadRequest eventsOnly =
        EventColumns.addTo(ReadRequest.ofAll(request.store(), List.of(), request.session()));
    Map<Writer, LongStream.Builder> rowIds = new HashMap<>();
    for (DataFile file : files) {
      FileScan scan = new WholeFile(format.scan(file, eventsOnly));
      try (BatchReader reader = scan.open(scan.fragments().getFirst(), BadRows.FAIL)) {
        EventColumns.Reader events = new EventColumns.Reader(reader, 0);
        for (int rowCount = reader.advance(); rowCount > 0; rowCount = reader.advance()) {
          request.session().checkCancelled();
          charge.accept((long) rowCount * Long.BYTES);
          collect(events, rowCount, writeIds, rowIds);
        }
      }
    }
    rowIds.forEach((writer, ids) -> sortedRowIds.put(writer, ids.build().sorted().toArray()));
  }

  private static void collect(
      EventColumns.Reader events,
      int rowCount,
      ValidWriteIdList writeIds,
      Map<Writer, LongStream.Builder> rowIds) {
    long[] deletedBy = events.read(EventColumns.CURRENT_WRITE, rowCount);
    long[] writes = events.read(EventColumns.ORIGINAL_WRITE, rowCount);
    long[] buckets = events.read(EventColumns.BUCKET, rowCount);
    long[] ids = events.read(EventColumns.ROW_ID, rowCount);
    for (int row = 0; row < rowCount; row++) {
      if (writeIds.isWriteIdValid(deletedBy[row])) {
        rowIds
            .computeIfAbsent(new Writer(writes[row], buckets[row]), _ -> LongStream.builder())
            .add(ids[row]);
      }
    }
  }

  /// The deleted row ids of one writer, ascending.
  long[] of(long writeId, long bucket) {
    return sortedRowIds.getOrDefault(new Writer(writeId, bucket), NONE);
  }
}
