package osprey.functions.text;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import osprey.spi.value.Bytes;

/// Finds one run of bytes in another.
public final class ByteSearch {
  private static final VarHandle WORD =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long LOW_BITS = 0x0101010101010101L;
  private static final long HIGH_BITS = 0x8080808080808080L;

  private ByteSearch() {}

  /// The offset of the first occurrence at or after `from`, or -1.
  public static int indexOf(Bytes text, Bytes needle, int from) {
    int found = indexOf(text.data(), text.start() + from, text.end(), needle);
    return found < 0 ? found : found - text.start();
  }

  /// Tests the needle's first and last byte at eight positions at once.
  static int indexOf(byte[] data, int from, int end, Bytes needle) {
    int length = needle.length();
    int lastStart = end - length;
    int at = from;
    if (length > 0) {
      long firsts = LOW_BITS * (needle.at(0) & 0xff);
      long lasts = LOW_BITS * (needle.at(length - 1) & 0xff);
      int lastWord = Math.min(lastStart, data.length - length - Long.BYTES);
      for (; at <= lastWord; at += Long.BYTES) {
        long misses =
            ((long) WORD.get(data, at) ^ firsts) | ((long) WORD.get(data, at + length - 1) ^ lasts);
        for (long hits = (misses - LOW_BITS) & ~misses & HIGH_BITS; hits != 0; hits &= hits - 1) {
          int candidate = at + (Long.numberOfTrailingZeros(hits) >> 3);
          if (candidate <= lastStart && occursAt(data, candidate, needle)) {
            return candidate;
          }
        }
      }
    }
    for (; at <= lastStart; at++) {
      if (occursAt(data, at, needle)) {
        return at;
      }
    }
    return -1;
  }

  public static boolean startsWith(Bytes text, Bytes prefix) {
    return text.length() >= prefix.length() && occursAt(text.data(), text.start(), prefix);
  }

  static boolean occursAt(byte[] data, int at, Bytes needle) {
    return Arrays.equals(
        data, at, at + needle.length(), needle.data(), needle.start(), needle.end());
  }
}
