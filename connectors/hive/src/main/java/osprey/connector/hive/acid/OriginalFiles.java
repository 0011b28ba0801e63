package osprey.connector.hive.acid;

import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import osprey.connector.file.format.FileFormat;
import osprey.connector.file.format.FileScan;
import osprey.connector.file.format.ReadRequest;
import osprey.connector.file.io.DataFile;
import osprey.connector.file.scan.KeptRows;
import osprey.connector.file.scan.WrappedScan;
import osprey.connector.hive.read.WholeFile;
import osprey.spi.connector.BatchReader;
import osprey.spi.connector.Scan;
import osprey.spi.connector.Statistics;

/// Plain ORC files in a full ACID table: loaded, or there before it became transactional. Their
/// rows have no stored ids, so deletes name them by their place among the files of their bucket.
///
/// @param files all those of one folder, in the order of their paths
/// @param statement of the transaction that loaded them
record OriginalFiles(
    FileFormat orc,
    List<DataFile> files,
    long writeId,
    int statement,
    Function<ReadRequest, DeletedRows> deletes)
    implements FileFormat {
  private static final Pattern BUCKET_FILE = Pattern.compile("(\\d{1,9})_\\d+.*");

  /// The layout of the bucket property: a version, then 12 bits each of bucket and statement.
  private static final long VERSION_1 = 1L << 29;

  private static final int BUCKET_SHIFT = 16;

  @Override
  public Statistics statistics(DataFile file, ReadRequest request) {
    return orc.statistics(file, request);
  }

  @Override
  public FileScan scan(DataFile file, ReadRequest request) {
    ReadRequest everyRow =
        new ReadRequest(
            request.store(),
            request.columns(),
            new Scan(request.scan().columns(), List.of(), OptionalLong.empty()),
            request.session());
    return new WrappedScan(
        new WholeFile(orc.scan(file, everyRow)), (reader, _) -> liveRows(reader, file, everyRow));
  }

  private BatchReader liveRows(BatchReader reader, DataFile file, ReadRequest request) {
    long[] deletedIds =
        deletes.apply(request).of(writeId, VERSION_1 | bucket(file) << BUCKET_SHIFT | statement);
    long firstId = deletedIds.length == 0 ? 0 : rowsBefore(file, request);
    return new KeptRows(reader, request.session()) {
      private long nextId = firstId;

      @Override
      protected int choose(int rowCount, int[] kept) {
        int count = 0;
        for (int row = 0; row < rowCount; row++) {
          if (Arrays.binarySearch(deletedIds, nextId++) < 0) {
            kept[count++] = row;
          }
        }
        return count;
      }
    };
  }

  private long rowsBefore(DataFile file, ReadRequest request) {
    return files.subList(0, files.indexOf(file)).stream()
        .filter(earlier -> earlier.length() > 0 && bucket(earlier) == bucket(file))
        .mapToLong(earlier -> orc.statistics(earlier, request).rowCount().orElseThrow())
        .sum();
  }

  /// A file that is not named for a bucket is in the first.
  private static long bucket(DataFile file) {
    Matcher name = BUCKET_FILE.matcher(file.name());
    return name.matches() ? Long.parseLong(name.group(1)) : 0;
  }
}
