package osprey.connector.file.records;

import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/// A fragment's text, in pieces that hold whole records.
public interface Blocks extends AutoCloseable {
  /// Whole records, of which only the file's last may lack its line end.
  ///
  /// @param data has room after `end` for `ByteMasks`
  /// @param firstLine the line number at `start`, which may take work to find
  record Block(byte[] data, int start, int end, LongSupplier firstLine) {}

  /// Ends the life of the last block. Null at the end.
  @Nullable Block next();

  @Override
  void close();
}
