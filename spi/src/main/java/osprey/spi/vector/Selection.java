package osprey.spi.vector;

import java.util.stream.IntStream;

/// Some rows of a batch: the first `count` of `rows`, ascending. Borrowed, like a vector.
public record Selection(int[] rows, int count) {
  private static final int[] IDENTITY = IntStream.range(0, Batch.MAX_ROWS).toArray();

  public static Selection all(int rowCount) {
    return new Selection(IDENTITY, rowCount);
  }

  /// Whether these are the rows 0 to `count - 1`, so that nothing needs to move.
  public boolean isPrefix() {
    return count == 0 || rows[count - 1] == count - 1;
  }
}
