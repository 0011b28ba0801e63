package osprey.executor.key;

import java.util.List;
import osprey.spi.type.Type;
import osprey.spi.vector.Batch;
import osprey.spi.vector.FlatVector;
import osprey.spi.vector.LongVector;
import osprey.spi.vector.VectorBuilder;

/// Numbers the distinct rows of key columns from 0, in the order in which they come, and keeps the
/// first row of each. NULL equals NULL. All access goes through a `KeyCursor`.
///
/// Each key is known by one word: the key itself while every key packs into a word, and from then
/// on its hash, which the cursor checks against the kept row.
public final class KeyTable {
  private final List<Type> types;
  private final List<VectorBuilder> keys;
  private WordTable words = new WordTable();
  private boolean packed;

  public KeyTable(List<Type> types) {
    this.types = types;
    this.keys = types.stream().map(VectorBuilder::of).toList();
    this.packed = KeyPacker.supports(types);
  }

  public List<Type> types() {
    return types;
  }

  public int size() {
    return words.size();
  }

  /// The kept rows, by number.
  public List<FlatVector> keys() {
    return keys.stream().map(VectorBuilder::build).toList();
  }

  /// Whether the key is one integer whose values ascend or lie close together.
  public boolean isClustered() {
    return packed
        && words.isClustered()
        && types.size() == 1
        && keys.getFirst().build() instanceof LongVector longs
        && longs.nulls() == null;
  }

  /// The range of a clustered key.
  public WordRange range() {
    return words.range();
  }

  /// Writes, for each key, a number of `bits` bits that is the same in every table.
  public void partitionByHash(int bits, int[] partitions) {
    new KeyHasher(types)
        .hashAll(
            keys(),
            size(),
            (from, hashes, count) -> {
              for (int row = 0; row < count; row++) {
                partitions[from + row] = (int) (hashes[row] >>> (Long.SIZE - bits));
              }
            });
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
    return keys.get(column).build();
  }

  boolean isPacked() {
    return packed;
  }

  /// Forgets the packed words. The caller adds the hashes of the kept rows, in their order.
  void unpack() {
    packed = false;
    words = new WordTable();
  }

  void keep(Batch batch, int[] rows, int count) {
    for (int column = 0; column < keys.size(); column++) {
      if (count == batch.rowCount()) {
        keys.get(column).appendAll(batch.column(column), count);
      } else {
        keys.get(column).appendRows(batch.column(column), rows, count);
      }
    }
  }
}
