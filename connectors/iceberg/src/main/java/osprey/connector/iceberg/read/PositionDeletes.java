package osprey.connector.iceberg.read;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.deletes.PositionDeleteIndex;
import org.apache.iceberg.util.ContentFileUtil;
import org.roaringbitmap.PeekableIntIterator;
import org.roaringbitmap.RoaringBitmap;
import osprey.connector.file.columnar.ColumnarFormat;
import osprey.connector.file.columnar.PositionedReader;
import osprey.connector.file.format.FileFormat;
import osprey.connector.file.io.FileErrors;
import osprey.connector.file.scan.FileGroup;
import osprey.connector.file.scan.KeptRows;
import osprey.connector.file.scan.WrappedScan;
import osprey.connector.iceberg.metadata.MetadataFiles;
import osprey.connector.iceberg.schema.IcebergColumn;
import osprey.spi.connector.BatchReader;
import osprey.spi.error.OspreyException;
import osprey.spi.memory.Reservation;
import osprey.spi.session.SessionContext;
import osprey.spi.value.Bytes;

/// The rows that position delete files and deletion vectors remove, for one scan.
final class PositionDeletes {
  private static final List<IcebergColumn> COLUMNS =
      List.of(
          IcebergColumn.of(MetadataColumns.DELETE_FILE_PATH),
          IcebergColumn.of(MetadataColumns.DELETE_FILE_POS));

  private final ContentFiles files;
  private final Reservation memory;
  private final SessionContext session;

  /// One delete file may cover many data files, and is read once.
  private final Map<String, Map<Bytes, RoaringBitmap>> byDeleteFile = new ConcurrentHashMap<>();

  private final Map<FileScanTask, RoaringBitmap> byTask = new ConcurrentHashMap<>();

  PositionDeletes(ContentFiles files, Reservation memory, SessionContext session) {
    this.files = files;
    this.memory = memory;
    this.session = session;
  }

  /// The task's file without those rows. Its deletes are read when its first fragment is.
  FileGroup applyTo(FileGroup group, FileScanTask task) {
    List<DeleteFile> deletes =
        task.deletes().stream()
            .filter(file -> file.content() == FileContent.POSITION_DELETES)
            .toList();
    if (deletes.isEmpty()) {
      return group;
    }
    if (!(group.format() instanceof ColumnarFormat)) {
      throw OspreyException.unsupported(
          "position deletes from the Avro file \"%s\"".formatted(task.file().location()));
    }
    if (task.file().recordCount() > Integer.MAX_VALUE) {
      throw OspreyException.unsupported("deletes from a file of more than 2147483647 rows");
    }
    FileFormat format =
        (file, request) ->
            new WrappedScan(
                group.format().scan(file, request),
                (reader, _) ->
                    without(
                        byTask.computeIfAbsent(task, _ -> load(task.file().location(), deletes)),
                        (PositionedReader) reader));
    return new FileGroup(format, group.files(), group.fileColumns(), group.origins());
  }

  private RoaringBitmap load(String dataFile, List<DeleteFile> deletes) {
    RoaringBitmap deleted = new RoaringBitmap();
    for (DeleteFile file : deletes) {
      if (ContentFileUtil.isDV(file)) {
        MetadataFiles.guard(
                file.location(),
                () -> PositionDeleteIndex.deserialize(files.readBlob(file, memory), file))
            .forEach(position -> add(deleted, position));
      } else {
        deleted.or(
            byDeleteFile
                .computeIfAbsent(file.location(), _ -> read(file))
                .getOrDefault(Bytes.of(dataFile), new RoaringBitmap()));
      }
    }
    memory.add(deleted.getLongSizeInBytes());
    return deleted;
  }

  private Map<Bytes, RoaringBitmap> read(DeleteFile file) {
    Map<Bytes, RoaringBitmap> byDataFile = new HashMap<>();
    files.readAll(
        file,
        COLUMNS,
        batch -> {
          for (int row = 0; row < batch.rowCount(); row++) {
            if (!(batch.column(0).get(row) instanceof Bytes path
                && batch.column(1).get(row) instanceof Long position)) {
              throw FileErrors.damaged(file.location(), "a deleted position is NULL");
            }
            add(byDataFile.computeIfAbsent(path, _ -> new RoaringBitmap()), position);
          }
        });
    memory.add(byDataFile.values().stream().mapToLong(RoaringBitmap::getLongSizeInBytes).sum());
    return byDataFile;
  }

  /// No data file that is read has a row beyond this range.
  private static void add(RoaringBitmap deleted, long position) {
    if (position >= 0 && position <= Integer.MAX_VALUE) {
      deleted.add((int) position);
    }
  }

  private BatchReader without(RoaringBitmap deleted, PositionedReader reader) {
    PeekableIntIterator next = deleted.getIntIterator();
    return new KeptRows(reader, session) {
      @Override
      protected int choose(int rowCount, int[] kept) {
        int first = Math.toIntExact(reader.rowsBeforeBatch());
        next.advanceIfNeeded(first);
        int count = 0;
        for (int row = 0; row < rowCount; row++) {
          int end =
              next.hasNext() && next.peekNext() - first < rowCount ? next.next() - first : rowCount;
          while (row < end) {
            kept[count++] = row++;
          }
        }
        return count;
      }
    };
  }
}
