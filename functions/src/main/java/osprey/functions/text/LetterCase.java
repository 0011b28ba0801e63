package osprey.functions.text;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import osprey.spi.value.Bytes;

/// Changes case as collation C does: only that of ASCII letters.
public final class LetterCase {
  private static final VarHandle WORD =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long ONES = 0x0101010101010101L;
  private static final long HIGH_BITS = 0x8080808080808080L;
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
      long word = (long) WORD.get(data, at);
      long low = word & ~HIGH_BITS;
      long letters =
          (low + (0x80 - firstLetter) * ONES) & ~(low + (0x80 - firstLetter - LETTERS) * ONES);
      WORD.set(data, at, word ^ ((letters & ~word & HIGH_BITS) >>> 2));
    }
    out.truncate(end);
    return out.view();
  }
}
