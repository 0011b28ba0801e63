package osprey.functions.text;

import static osprey.functions.text.Words.HIGH_BITS;
import static osprey.functions.text.Words.ONES;

import osprey.spi.value.Bytes;

/// Changes case as collation C does: only that of ASCII letters.
public final class LetterCase {
  private static final int LETTERS = 26;

  private LetterCase() {}

  /// Returns the sink's contents.
  public static Bytes lower(Bytes text, ByteSink out) {
    return flip(text, 'A', out);
  }

  /// Returns the sink's contents.
  public static Bytes upper(Bytes text, ByteSink out) {
    return flip(text, 'a', out);
  }

  /// Works on eight bytes at once: an addition carries into the high bit of each byte that has
  /// reached a bound, and that bit then moves to the one that tells the cases apart.
  private static Bytes flip(Bytes text, int firstLetter, ByteSink out) {
    int start = out.size();
    int end = out.put(text).extend(Long.BYTES);
    byte[] data = out.array();
    for (int at = start; at < end; at += Long.BYTES) {
      long word = Words.get(data, at);
      long low = word & ~HIGH_BITS;
      long letters =
          (low + (0x80 - firstLetter) * ONES) & ~(low + (0x80 - firstLetter - LETTERS) * ONES);
      Words.set(data, at, word ^ ((letters & ~word & HIGH_BITS) >>> 2));
    }
    out.truncate(end);
    return out.view();
  }
}
