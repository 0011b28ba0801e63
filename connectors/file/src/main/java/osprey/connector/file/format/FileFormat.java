package osprey.connector.file.format;

import java.io.OutputStream;
import java.util.List;
import osprey.connector.file.io.DataFile;
import osprey.connector.file.io.FileStore;
import osprey.spi.connector.BatchWriter;
import osprey.spi.connector.Statistics;
import osprey.spi.error.OspreyException;
import osprey.spi.session.SessionContext;
import osprey.spi.type.Column;

/// A file format with its options settled. It holds no state, and is safe on any thread.
public interface FileFormat {
  /// Starts one scan's work on one file, which is not empty.
  FileScan scan(DataFile file, ReadRequest request);

  /// Whether `FileScan` uses filters to skip rows. The engine tests them again.
  default boolean usesFilters() {
    return false;
  }

  /// Estimates of one file, by position in `request.columns()`.
  default Statistics statistics(DataFile file, ReadRequest request) {
    return Statistics.UNKNOWN;
  }

  /// Columns that hold the values of all the files, of which there is at least one, without loss.
  default List<Column> inferColumns(List<DataFile> files, FileStore store, SessionContext session) {
    throw OspreyException.unsupported("inferring the columns of this format");
  }

  /// The end of a written file's name, such as `.snappy.parquet`.
  default String fileSuffix() {
    return "";
  }

  /// A writer of one file, whose `finish` completes it. The caller closes `output`, which may be
  /// closed already.
  default BatchWriter writer(OutputStream output, List<Column> columns, SessionContext session) {
    throw OspreyException.unsupported("writing this format");
  }
}
