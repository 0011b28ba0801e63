package osprey.executor.key;

import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import osprey.spi.type.Storage;
import osprey.spi.type.Type;
import osprey.spi.vector.Batch;
import osprey.spi.vector.FlatVector;
import osprey.spi.vector.LongVector;
import osprey.spi.vector.Vector;
import osprey.spi.vector.VectorBuilder;

/// Numbers the distinct rows of key columns from 0, in the order in which they come, and keeps the
/// first row of each. NULL equals NULL. All access goes through a `KeyCursor`.
///
/// Each key is known by one word: the key itself while every key packs into a word, and from then
/// on its hash, which the cursor checks against the kept row.
public final class KeyTable {
  /// Each new packing rebuilds the table, so keys that keep outgrowing theirs are hashed instead.
  private static final int MAX_PACKINGS = 5;

  private final List<Type> types;
  private final List<VectorBuilder> keys;
  private WordTable words = new WordTable();

  /// Null once the words are hashes.
  private @Nullable Packing packing;

  private int packings;

  /// Whether the key is one integer that has never been NULL, so that `keys` can stay empty.
  private boolean wordsAreKeys;

  private boolean hasCollisions;

  public KeyTable(List<Type> types) {
    this.types = types;
    this.keys = types.stream().map(VectorBuilder::of).toList();
    this.packing = KeyPacker.supports(types) ? Packing.empty(types.size()) : null;
    this.wordsAreKeys = types.size() == 1 && types.getFirst().storage() == Storage.LONG;
  }

  public List<Type> types() {
    return types;
  }

  public int size() {
    return words.size();
  }

  /// The kept rows, by number.
  public List<FlatVector> keys() {
    return IntStream.range(0, keys.size()).mapToObj(this::keys).toList();
  }

  /// Whether the key is one integer whose values have come in order.
  public boolean isAscending() {
    return wordsAreKeys && words.isAscending();
  }

  /// Whether the key is one integer whose values ascend or lie close together.
  public boolean isClustered() {
    return wordsAreKeys && words.isClustered();
  }

  /// The range of a key that is one integer.
  public WordRange range() {
    return words.range();
  }

  /// A way to number the keys of any of these tables with `bits` bits, the same for equal keys.
  public static Function<KeyTable, int[]> partitioner(List<KeyTable> tables, int bits) {
    if (tables.stream().allMatch(KeyTable::isClustered)) {
      // Partitions by range keep clustered keys clustered.
      WordRange range = tables.stream().map(KeyTable::range).reduce(WordRange::union).orElseThrow();
      int shift =
          Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(range.max() - range.min()) - bits);
      return table -> partition(table.words.words(), table.size(), range.min(), shift);
    }
    return table -> table.partitionByHash(bits);
  }

  /// Numbers the keys as `partition` numbers their hashes.
  public int[] partitionByHash(int bits) {
    return partition(wordsAreHashes() ? words.words() : hashes(), size(), bits);
  }

  /// Gives each of `KeyHasher`'s hashes a number of `bits` bits.
  public static int[] partition(long[] hashes, int count, int bits) {
    return partition(hashes, count, 0, Long.SIZE - bits);
  }

  private static int[] partition(long[] words, int count, long base, int shift) {
    int[] partitions = new int[count];
    for (int key = 0; key < count; key++) {
      partitions[key] = (int) ((words[key] - base) >>> shift);
    }
    return partitions;
  }

  /// Ends the adding of keys, so that many cursors may find them at once.
  public void freeze() {
    words.index();
  }

  public long retainedBytes() {
    long bytes = words.retainedBytes();
    for (VectorBuilder column : keys) {
      bytes += column.retainedBytes();
    }
    return bytes;
  }

  WordTable words() {
    return words;
  }

  FlatVector keys(int column) {
    return wordsAreKeys ? new LongVector(words.words(), null) : keys.get(column).build();
  }

  @Nullable Packing packing() {
    return packing;
  }

  boolean wordsAreHashes() {
    return packing == null && !hasCollisions;
  }

  /// Notes that some key goes by another word than its hash.
  void noteCollision() {
    hasCollisions = true;
  }

  /// Finds a packing that also holds a batch's keys, or else turns to hashes. Each key keeps its
  /// number.
  void makeRoomFor(Batch batch) {
    copyWordsToKeys(size());
    Batch kept = new Batch(keys().toArray(Vector[]::new), size());
    KeyPacker packer = new KeyPacker(types);
    packing = null;
    if (types.size() > 1 && packings++ < MAX_PACKINGS) {
      List<WordRange> ranges = packer.ranges(kept);
      Iterator<WordRange> added = packer.ranges(batch).iterator();
      ranges.replaceAll(range -> range.union(added.next()));
      packing = Packing.of(ranges);
    }
    long[] fresh = packing != null ? packer.pack(kept, packing) : hashes();
    words = new WordTable();
    long[] word = new long[1];
    int[] number = new int[1];
    int[] scratch = new int[1];
    for (int key = 0; key < kept.rowCount(); key++) {
      // The keys are distinct, so a word that is not new is a collision.
      for (word[0] = fresh[key]; words.size() == key; word[0]++) {
        hasCollisions |= word[0] != fresh[key];
        words.putAll(word, 1, number, scratch);
      }
    }
  }

  /// Keeps the rows whose words were the last to be added.
  void keep(Batch batch, int[] rows, int count) {
    if (wordsAreKeys && !words.holdsAmongLast(count, Packing.NULL_WORD)) {
      return;
    }
    copyWordsToKeys(size() - count);
    for (int column = 0; column < keys.size(); column++) {
      if (count == batch.rowCount()) {
        keys.get(column).appendAll(batch.column(column), count);
      } else {
        keys.get(column).appendRows(batch.column(column), rows, count);
      }
    }
  }

  private void copyWordsToKeys(int count) {
    if (wordsAreKeys) {
      keys.getFirst().appendAll(keys(0), count);
      wordsAreKeys = false;
    }
  }

  private long[] hashes() {
    return new KeyHasher(types).hashAll(keys(), size());
  }
}
