package osprey.connector.hive.acid;

import java.util.Arrays;
import java.util.function.Function;
import org.apache.hadoop.hive.common.ValidWriteIdList;
import osprey.connector.file.format.FileFormat;
import osprey.connector.file.format.FileScan;
import osprey.connector.file.format.ReadRequest;
import osprey.connector.file.io.DataFile;
import osprey.connector.file.scan.KeptRows;
import osprey.connector.file.scan.WrappedScan;
import osprey.spi.connector.BatchReader;
import osprey.spi.connector.Statistics;
import osprey.spi.error.OspreyException;

/// Full ACID files, whose rows carry their ids. A row is read if its insert is committed and no
/// committed delete names it; an update is one of each.
record EventFiles(
    FileFormat orc, ValidWriteIdList writeIds, Function<ReadRequest, DeletedRows> deletes)
    implements FileFormat {
  private static final long INSERT = 0;

  @Override
  public boolean usesFilters() {
    return true;
  }

  @Override
  public Statistics statistics(DataFile file, ReadRequest request) {
    return orc.statistics(file, EventColumns.addTo(request));
  }

  @Override
  public FileScan scan(DataFile file, ReadRequest request) {
    return new WrappedScan(
        orc.scan(file, EventColumns.addTo(request)),
        (reader, _) -> new LiveRows(file, deletes.apply(request), reader, request));
  }

  private final class LiveRows extends KeptRows {
    private final DataFile file;
    private final DeletedRows deleted;
    private final EventColumns.Reader events;

    LiveRows(DataFile file, DeletedRows deleted, BatchReader input, ReadRequest request) {
      super(input, request.session());
      this.file = file;
      this.deleted = deleted;
      events = new EventColumns.Reader(input, request.columns().size());
    }

    @Override
    protected int choose(int rowCount, int[] kept) {
      long[] operations = events.read(EventColumns.OPERATION, rowCount);
      long[] insertedBy = events.read(EventColumns.CURRENT_WRITE, rowCount);
      long[] writes = events.read(EventColumns.ORIGINAL_WRITE, rowCount);
      long[] buckets = events.read(EventColumns.BUCKET, rowCount);
      long[] ids = events.read(EventColumns.ROW_ID, rowCount);
      long[] deletedIds = deleted.of(writes[0], buckets[0]);
      int count = 0;
      for (int row = 0; row < rowCount; row++) {
        if (operations[row] != INSERT) {
          throw OspreyException.unsupported(
                  "\"%s\", with updates in Hive 2's layout,".formatted(file.uri()))
              .withHint("Run a major compaction of the table in Hive.");
        }
        if (row > 0 && (writes[row] != writes[row - 1] || buckets[row] != buckets[row - 1])) {
          deletedIds = deleted.of(writes[row], buckets[row]);
        }
        if (writeIds.isWriteIdValid(insertedBy[row])
            && Arrays.binarySearch(deletedIds, ids[row]) < 0) {
          kept[count++] = row;
        }
      }
      return count;
    }
  }
}
