package osprey.executor.key;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import osprey.executor.pipeline.BatchGatherer;
import osprey.executor.pipeline.RowNumbers;
import osprey.spi.type.Type;
import osprey.spi.vector.Batch;
import osprey.spi.vector.BytesVector;
import osprey.spi.vector.FlatVector;
import osprey.spi.vector.Selection;
import osprey.spi.vector.Vector;

/// One thread's way into a `KeyTable`, a batch at a time. A cursor either adds keys or finds them.
public final class KeyCursor {
  public static final int ABSENT = WordTable.ABSENT;

  private final KeyTable table;
  private final List<Type> types;
  private final boolean adds;
  private final KeyPacker packer;
  private final KeyHasher hasher;
  private final DictionaryMemo memo;
  private final BatchGatherer flatteners;
  private final BatchGatherer importer;
  private final int[] numbers = RowNumbers.buffer();
  private final int[] rows = RowNumbers.buffer();
  private final long[] hashes = new long[Batch.MAX_ROWS];
  private final boolean[] differs = new boolean[Batch.MAX_ROWS];

  private KeyCursor(KeyTable table, boolean adds) {
    this.table = table;
    this.types = table.types();
    this.adds = adds;
    this.packer = new KeyPacker(types);
    this.hasher = new KeyHasher(types);
    this.flatteners = new BatchGatherer(types.size());
    this.importer = new BatchGatherer(types.size());
    this.memo = new DictionaryMemo(types);
  }

  public static KeyCursor adding(KeyTable table) {
    return new KeyCursor(table, true);
  }

  /// For a frozen table.
  public static KeyCursor finding(KeyTable table) {
    return new KeyCursor(table, false);
  }

  /// Each row's number, or `ABSENT`, borrowed until the next call.
  public int[] numbers(Batch keys) {
    return memo.numbers(keys, unknown -> resolve(unknown, null));
  }

  /// @param knownHashes what `KeyHasher` gives for the rows, if the caller has it
  public int[] numbers(Batch keys, long @Nullable [] knownHashes) {
    return knownHashes == null ? numbers(keys) : resolve(keys, knownHashes);
  }

  /// Adds some keys of another table, which it only reads, and gives their numbers in this one.
  public int[] addFrom(KeyTable other, int[] otherNumbers, int count) {
    Batch keys = importer.take(other.keys(), otherNumbers, count);
    if (!other.wordsAreHashes()) {
      return resolve(keys, null);
    }
    long[] known = other.words().words();
    for (int i = 0; i < count; i++) {
      hashes[i] = known[otherNumbers[i]];
    }
    for (Vector column : keys.columns()) {
      if (column instanceof BytesVector strings) {
        ByteStrings.prefetch(strings, Selection.all(count).rows(), count);
      }
    }
    return resolve(keys, hashes);
  }

  /// Adds the rows, writes the positions of those that are new, and returns how many they are.
  public int addNew(Batch keys, int[] newRows) {
    int known = table.size();
    int[] found = numbers(keys);
    boolean[] seen = new boolean[table.size() - known];
    int count = 0;
    for (int row = 0; count < seen.length; row++) {
      if (found[row] >= known && !seen[found[row] - known]) {
        seen[found[row] - known] = true;
        newRows[count++] = row;
      }
    }
    return count;
  }

  private int[] resolve(Batch keys, long @Nullable [] knownHashes) {
    int count = keys.rowCount();
    for (Packing packing = table.packing(); packing != null; packing = table.packing()) {
      long[] codes = packer.pack(keys, packing);
      if (packer.allFit() || !adds) {
        lookUp(keys, codes, numbers);
        for (int row = 0; !packer.allFit() && row < count; row++) {
          numbers[row] = packer.isUnfit(row) ? ABSENT : numbers[row];
        }
        return numbers;
      }
      table.makeRoomFor(keys);
    }
    if (knownHashes == null) {
      hasher.hash(keys, hashes);
    } else {
      System.arraycopy(knownHashes, 0, hashes, 0, count);
    }
    int known = table.size();
    lookUp(keys, hashes, numbers);
    int collisions = table.size() - known == count ? 0 : findCollisions(keys, numbers);

    if (collisions > 0) {
      resolveCollisions(keys, Arrays.copyOf(rows, collisions));
    }
    return numbers;
  }

  private void lookUp(Batch keys, long[] words, int[] target) {
    int count = keys.rowCount();
    if (!adds) {
      table.words().findAll(words, count, target, rows);
      return;
    }
    int known = table.size();
    table.words().putAll(words, count, target, rows);
    int added = table.size() - known;
    int found = 0;
    for (int row = 0; found < added; row++) {
      rows[found] = row;
      found += target[row] == known + found ? 1 : 0;
    }
    if (added > 0) {
      table.keep(keys, rows, added);
    }
  }

  /// Puts in `rows` those whose hash led to another key, and returns how many they are.
  private int findCollisions(Batch keys, int[] found) {
    int count = keys.rowCount();
    if (table.size() == 0) {
      return 0;
    }
    for (int row = 0; row < count; row++) {
      rows[row] = Math.max(found[row], 0);
    }
    Arrays.fill(differs, 0, count, false);
    for (int column = 0; column < types.size(); column++) {
      FlatVector values = flatteners.column(column).flatten(keys.column(column), count);
      KeyEquality.markDifferences(
          types.get(column), values, table.keys(column), rows, count, differs);
    }
    int collisions = 0;
    for (int row = 0; row < count; row++) {
      if (differs[row] && found[row] != ABSENT) {
        rows[collisions++] = row;
      }
    }
    return collisions;
  }

  /// A key whose hash another has taken goes by the next word that is its own or free.
  private void resolveCollisions(Batch keys, int[] colliding) {
    if (adds) {
      table.noteCollision();
    }
    BatchGatherer picker = new BatchGatherer(types.size());
    int[] found = new int[1];
    for (int row : colliding) {
      Batch key = picker.take(keys, new int[] {row}, 1);
      long[] word = {hashes[row]};
      do {
        word[0]++;
        lookUp(key, word, found);
      } while (findCollisions(key, found) > 0);
      numbers[row] = found[0];
    }
  }
}
