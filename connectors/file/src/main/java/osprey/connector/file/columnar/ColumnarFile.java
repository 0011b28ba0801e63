package osprey.connector.file.columnar;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.OptionalLong;
import osprey.connector.file.columnar.bytes.ReaderMemory;
import osprey.connector.file.columnar.prune.ColumnSummary;
import osprey.connector.file.columnar.schema.Field;
import osprey.connector.file.io.FileInput;
import osprey.spi.type.Kind;
import osprey.spi.vector.Batch;

/// The footer of a file whose rows lie in groups, each with a separate run of bytes for every
/// column. It is shared by all threads and queries.
public interface ColumnarFile {
  /// A row group of Parquet, or a stripe of ORC.
  ///
  /// @param bytes as stored
  /// @param decodedBytes a guess, which need only be good for wide rows
  record Group(int rowCount, long bytes, long decodedBytes) {
    private static final int MAX_BATCH_BYTES = 16 << 20;

    /// Fewer than usual if the rows are wide, as documents and images are.
    public int batchRows() {
      long rowBytes = Math.max(decodedBytes / Math.max(rowCount, 1), 1);
      return Math.clamp(MAX_BATCH_BYTES / rowBytes, 1, Batch.MAX_ROWS);
    }
  }

  List<Field> fields();

  List<Group> groups();

  /// Its bounds are boxed values of the field's own type.
  ColumnSummary summary(int group, int field);

  /// Whether the bounds of such a field are values that it holds. Those of strings may be cut
  /// short, and those of floats leave out NaN.
  default boolean hasExactBounds(Kind kind) {
    return switch (kind) {
      case INT2, INT4, INT8, NUMERIC, DATE, TIMESTAMP, TIMESTAMPTZ -> true;
      default -> false;
    };
  }

  /// Roughly the heap that this holds.
  long retainedBytes();

  /// Reads nothing yet.
  ///
  /// @param wantedFields those whose cursors may be asked for, so that reads can be planned
  GroupReader open(FileInput input, int group, List<Integer> wantedFields, ReaderMemory memory)
      throws IOException;

  /// One thread's access to a row group.
  interface GroupReader extends Closeable {
    /// Starts to fetch the wanted fields of a remote file, and does not wait.
    void prefetch();

    /// A new cursor, whose vectors have the field's own type.
    ColumnCursor cursor(int field) throws IOException;

    /// Summaries of consecutive runs of rows that cover the group; none if it has no such index.
    List<ColumnSummary> index(int field) throws IOException;

    /// False only if the field holds none of these values, which are boxed in its own type.
    default boolean mayContainAny(int field, List<Object> values) throws IOException {
      return true;
    }

    /// How many distinct values the field has in the group, if that is cheap to learn.
    OptionalLong distinctCount(int field) throws IOException;

    @Override
    default void close() throws IOException {}
  }
}
