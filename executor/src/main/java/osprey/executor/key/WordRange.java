package osprey.executor.key;

import osprey.spi.vector.LongVector;

/// The least and the greatest of some numbers. With no numbers, `min` is above `max`.
public record WordRange(long min, long max) {
  public static WordRange of(long[] values, int count) {
    long min = Long.MAX_VALUE;
    long max = Long.MIN_VALUE;
    for (int i = 0; i < count; i++) {
      min = Math.min(min, values[i]);
      max = Math.max(max, values[i]);
    }
    return new WordRange(min, max);
  }

  /// Of the values that are not NULL.
  public static WordRange of(LongVector vector, int count) {
    if (vector.nulls() == null) {
      return of(vector.values(), count);
    }
    long min = Long.MAX_VALUE;
    long max = Long.MIN_VALUE;
    for (int row = 0; row < count; row++) {
      if (!vector.isNull(row)) {
        min = Math.min(min, vector.values()[row]);
        max = Math.max(max, vector.values()[row]);
      }
    }
    return new WordRange(min, max);
  }

  public WordRange union(WordRange other) {
    return new WordRange(Math.min(min, other.min), Math.max(max, other.max));
  }

  /// Whether it has at least one number and spans at most `limit`.
  public boolean isWithin(long limit) {
    return min <= max && Long.compareUnsigned(max - min, limit) < 0;
  }

  /// How many numbers it spans. Meaningful only once `isWithin` has bounded it.
  public long width() {
    return max - min + 1;
  }
}
