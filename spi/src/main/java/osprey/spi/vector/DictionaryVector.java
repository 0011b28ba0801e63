package osprey.spi.vector;

import org.jspecify.annotations.Nullable;

/// Rows that point into a list of entries, of which NULL may be one.
///
/// Only `ids` is borrowed. The entries never change, so work done on them can be kept for as long
/// as the same `entries` object comes back. They may repeat, and hold values that no row uses.
public record DictionaryVector(FlatVector entries, int entryCount, int[] ids) implements Vector {
  /// Whether work done on the other's entries holds for these.
  @SuppressWarnings("ReferenceEquality") // Entries never change, so identity is the cheap test.
  public boolean sharesEntries(DictionaryVector other) {
    return entries == other.entries && entryCount == other.entryCount;
  }

  @Override
  public boolean isNull(int row) {
    return entries.isNull(ids[row]);
  }

  @Override
  public @Nullable Object get(int row) {
    return entries.get(ids[row]);
  }
}
