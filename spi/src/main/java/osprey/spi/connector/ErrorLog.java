package osprey.spi.connector;

import java.util.List;
import org.jspecify.annotations.Nullable;
import osprey.spi.value.Bytes;

/// The session service that keeps the rows rejected from tables with LOG ERRORS.
public interface ErrorLog {
  /// @param line counted from 1; in a binary file, the row's number
  /// @param rawData the row as text, or null if it is not valid text or has no text form
  /// @param rawBytes the row, if it is not valid text
  record BadRow(
      String file, long line, String message, @Nullable String rawData, @Nullable Bytes rawBytes) {}

  /// Keeps the rows whatever becomes of the transaction. Called from any thread.
  ///
  /// @param table the definition that `Connector.open` was given
  /// @param personal whether the source took the session for its role, and might refuse another
  void append(ExternalDefinition table, List<BadRow> rows, boolean personal);
}
