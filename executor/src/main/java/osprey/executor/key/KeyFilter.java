package osprey.executor.key;

/// Tells most values that are not among a join's build keys from those that may be. Many threads
/// may use it at once.
public sealed interface KeyFilter permits KeyBitmap, BloomFilter {
  /// Writes the rows whose word may be in the set, and returns how many they are.
  int select(long[] words, int count, int[] rows);
}
