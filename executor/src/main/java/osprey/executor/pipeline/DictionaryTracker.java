package osprey.executor.pipeline;

import org.jspecify.annotations.Nullable;
import osprey.spi.vector.DictionaryVector;

/// Follows the dictionary of one column from batch to batch, to tell when work on its entries is
/// still valid and when it would pay.
public final class DictionaryTracker {
  private @Nullable DictionaryVector current;
  private long rowsSeen;

  /// Notes a batch, and returns whether its dictionary differs from the last one's.
  public boolean advance(DictionaryVector vector, int rowCount) {
    boolean changed = current == null || !current.sharesEntries(vector);
    current = vector;
    rowsSeen = (changed ? 0 : rowsSeen) + rowCount;
    return changed;
  }

  /// The rows so far that have used the present dictionary.
  public long rowsSeen() {
    return rowsSeen;
  }
}
