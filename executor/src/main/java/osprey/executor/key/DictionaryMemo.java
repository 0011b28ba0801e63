package osprey.executor.key;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import osprey.executor.pipeline.BatchGatherer;
import osprey.executor.pipeline.DictionaryTracker;
import osprey.executor.pipeline.RowNumbers;
import osprey.spi.type.Storage;
import osprey.spi.type.Type;
import osprey.spi.vector.Batch;
import osprey.spi.vector.DictionaryVector;

/// Remembers the number of each combination of dictionary entries, so that keys that all come from
/// small dictionaries are looked up once for each combination and not for each row.
public final class DictionaryMemo {
  private static final int MAX_COMBINATIONS = 1 << 22;

  /// The memo is cleared for each dictionary, so it may only be this large for each row it serves.
  private static final int COMBINATIONS_PER_ROW = 64;

  /// Numbers are stored above this, so that a fresh array is all unknown, and `ABSENT` is kept too.
  private static final int BIAS = 2;

  private final List<DictionaryTracker> trackers;
  private final BatchGatherer gatherer;

  /// One integer is looked up as fast as it could be remembered.
  private final boolean useful;

  private int @Nullable [] known;
  private long rowsSeen;
  private int[] combinations = new int[0];
  private int[] numbers = new int[0];
  private int[] unknownRows = new int[0];

  public DictionaryMemo(List<Type> types) {
    trackers = types.stream().map(_ -> new DictionaryTracker()).toList();
    gatherer = new BatchGatherer(types.size());
    useful = types.size() != 1 || types.getFirst().storage() != Storage.LONG;
  }

  /// Each row's number, borrowed until the next call.
  ///
  /// @param resolver numbers the rows whose combination is new, and all if the keys do not suit
  public int[] numbers(Batch keys, Function<Batch, int[]> resolver) {
    int[] memo = useful ? memoFor(keys) : null;
    if (memo == null) {
      return resolver.apply(keys);
    }
    int count = keys.rowCount();
    int[] indexes = combine(keys);
    int signs = 0;
    for (int row = 0; row < count; row++) {
      int stored = memo[indexes[row]];
      numbers[row] = stored - BIAS;
      signs |= stored - 1;
    }
    if (signs < 0) {
      int unknown = 0;
      for (int row = 0; row < count; row++) {
        unknownRows[unknown] = row;
        unknown += numbers[row] == -BIAS ? 1 : 0;
      }
      int[] resolved = resolver.apply(gatherer.select(keys, unknownRows, unknown));
      for (int i = 0; i < unknown; i++) {
        numbers[unknownRows[i]] = resolved[i];
        memo[indexes[unknownRows[i]]] = resolved[i] + BIAS;
      }
    }
    return numbers;
  }

  private int @Nullable [] memoFor(Batch keys) {
    long size = 1;
    for (int column = 0; column < trackers.size(); column++) {
      if (!(keys.column(column) instanceof DictionaryVector dictionary)) {
        return null;
      }
      if (trackers.get(column).advance(dictionary, keys.rowCount())) {
        known = null;
        rowsSeen = 0;
      }
      size = Math.min(size * dictionary.entryCount(), MAX_COMBINATIONS + 1L);
    }
    rowsSeen += keys.rowCount();
    if (known == null && size <= Math.min(MAX_COMBINATIONS, rowsSeen * COMBINATIONS_PER_ROW)) {
      known = new int[(int) size];
      if (numbers.length == 0) {
        combinations = RowNumbers.buffer();
        numbers = RowNumbers.buffer();
        unknownRows = RowNumbers.buffer();
      }
    }
    return known;
  }

  private int[] combine(Batch keys) {
    int[] combined = trackers.isEmpty() ? combinations : ((DictionaryVector) keys.column(0)).ids();
    for (int column = 1; column < trackers.size(); column++) {
      DictionaryVector dictionary = (DictionaryVector) keys.column(column);
      int[] ids = dictionary.ids();
      int radix = dictionary.entryCount();
      for (int row = 0; row < keys.rowCount(); row++) {
        combinations[row] = combined[row] * radix + ids[row];
      }
      combined = combinations;
    }
    return combined;
  }
}
