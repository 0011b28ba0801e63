package osprey.connector.file.records;

import java.util.List;
import osprey.spi.error.OspreyException;
import osprey.spi.vector.Selection;
import osprey.spi.vector.Vector;

/// A format's way from text to columns. It serves one reader at a time.
public interface RecordDecoder {
  /// Hears of the values that cannot be read, each of which is NULL in the result.
  interface Failures {
    /// @param index a position in the result
    void add(int index, OspreyException error);
  }

  /// Names the columns that `read` may be asked for. Each reader calls it first, and all readers
  /// that share a decoder name the same ones.
  default void expect(List<Integer> columns) {}

  /// Adds up to a batch of the records from `from` on, and returns where the next one starts.
  int index(byte[] data, int from, int to, Records records);

  /// One column of some of the records that have no fault. It is good until the next call for that
  /// column.
  Vector read(int column, Selection records, Failures failures);

  /// Adds a hint about the likely cause of a record's error, if it can.
  ///
  /// @param column negative if the record as a whole is at fault
  default void explain(OspreyException error, int record, int column, long line) {}
}
