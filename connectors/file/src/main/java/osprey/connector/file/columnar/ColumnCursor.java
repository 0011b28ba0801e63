package osprey.connector.file.columnar;

import java.io.IOException;
import osprey.spi.vector.Selection;
import osprey.spi.vector.Vector;

/// Reads one column of a row group, from front to back.
public interface ColumnCursor {
  /// The selected rows of a batch, packed. The vector lasts until the next call.
  ///
  /// @param firstRow the batch's place in the row group, past the rows of any earlier call
  /// @param rows at least one
  Vector read(int firstRow, Selection rows) throws IOException;
}
