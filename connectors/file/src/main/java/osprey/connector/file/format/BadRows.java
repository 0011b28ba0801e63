package osprey.connector.file.format;

import org.jspecify.annotations.Nullable;
import osprey.spi.error.OspreyException;
import osprey.spi.value.Bytes;

/// Where the reader of one fragment reports the rows that it cannot read.
public interface BadRows {
  /// For a table with no reject limit: the first bad row fails the statement.
  BadRows FAIL =
      new BadRows() {
        @Override
        public boolean tolerated() {
          return false;
        }

        @Override
        public void reject(
            long goodRowsBefore, long line, OspreyException error, @Nullable Bytes raw) {
          throw error;
        }
      };

  /// Whether bad rows are skipped. If so, `advance` must check every column of every row, wanted or
  /// not, and leave the bad rows out of the batch, so that all queries reject the same rows.
  boolean tolerated();

  /// Counts a bad row, or throws. Rows are reported in the file's order.
  ///
  /// @param goodRowsBefore how many good rows of this fragment precede it
  /// @param line counted from 1 in the file; in a binary file, the row's number
  /// @param error of class 22, with the file, line and column as its context
  /// @param raw the row as it stands in a text file; borrowed
  void reject(long goodRowsBefore, long line, OspreyException error, @Nullable Bytes raw);
}
