package osprey.connector.file.columnar.bytes;

/// Reserves memory for the boxed items of a batch's nested values. A few bytes of a file can stand
/// for billions of them.
public final class ItemBudget {
  private static final int BYTES_PER_ITEM = 64;

  private final ReaderMemory memory;
  private long items;
  private long reservedItems;

  public ItemBudget(ReaderMemory memory) {
    this.memory = memory;
  }

  public void spend(int count) {
    items += count;
    if (items > reservedItems) {
      memory.add((items - reservedItems) * BYTES_PER_ITEM);
      reservedItems = items;
    }
  }

  /// Starts a batch.
  public void reset() {
    items = 0;
  }
}
