package osprey.executor.key;

/// Mixes 64-bit words.
public final class Hashes {
  /// 2^64 divided by the golden ratio, which spreads consecutive numbers evenly.
  static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

  private Hashes() {}

  /// Makes every bit depend on both halves of the word. No two words give the same result.
  public static long mix(long word) {
    long product = (word ^ word >>> 32) * MULTIPLIER;
    return product ^ product >>> 29;
  }

  static long combine(long hash, long word) {
    return mix(hash * MULTIPLIER + word);
  }
}
