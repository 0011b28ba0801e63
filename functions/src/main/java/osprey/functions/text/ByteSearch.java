package osprey.functions.text;

import java.util.Arrays;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.VectorSpecies;
import osprey.spi.value.Bytes;

/// Finds one run of bytes in another.
public final class ByteSearch {
  private static final VectorSpecies<Byte> SPECIES =
      ByteVector.SPECIES_PREFERRED.length() > Long.SIZE
          ? ByteVector.SPECIES_512
          : ByteVector.SPECIES_PREFERRED;

  /// Up to this length, comparing a needle at every position costs a bounded time for each.
  static final int SHORT_NEEDLE = 64;

  private ByteSearch() {}

  /// The offset of the first occurrence at or after `from`, or -1.
  public static int indexOf(Bytes text, Bytes needle, int from) {
    int found = indexOf(text.data(), text.start() + from, text.end(), needle);
    return found < 0 ? found : found - text.start();
  }

  /// Tests the needle's first and last byte at many positions at once. It may read past `end`.
  static int indexOf(byte[] data, int from, int end, Bytes needle) {
    int length = needle.length();
    int lastStart = end - length;
    if (length > SHORT_NEEDLE && lastStart - from > SHORT_NEEDLE) {
      return indexOfLong(data, from, end, needle);
    }
    int lastBlock = length == 0 ? -1 : Math.min(lastStart, data.length - length - SPECIES.length());
    int at = from;
    for (; at <= lastBlock; at += SPECIES.length()) {
      long hits =
          positionsOf(needle.at(0), data, at)
              & positionsOf(needle.at(length - 1), data, at + length - 1);
      for (; hits != 0; hits &= hits - 1) {
        int candidate = at + Long.numberOfTrailingZeros(hits);
        if (candidate > lastStart) {
          return -1;
        }
        if (occursAt(data, candidate, needle)) {
          return candidate;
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

  /// Knuth, Morris and Pratt's search, which takes linear time whatever the text.
  private static int indexOfLong(byte[] data, int from, int end, Bytes needle) {
    int[] borders = new int[needle.length()];
    for (int at = 1; at < borders.length; at++) {
      borders[at] = extend(borders[at - 1], needle.at(at), needle, borders);
    }
    int matched = 0;
    for (int at = from; at < end; at++) {
      matched = extend(matched, data[at], needle, borders);
      if (matched == borders.length) {
        return at + 1 - matched;
      }
    }
    return -1;
  }

  /// How much of the needle is matched after one more byte.
  private static int extend(int matched, byte next, Bytes needle, int[] borders) {
    int length = matched;
    while (length > 0 && needle.at(length) != next) {
      length = borders[length - 1];
    }
    return needle.at(length) == next ? length + 1 : 0;
  }

  private static long positionsOf(byte wanted, byte[] data, int at) {
    return ByteVector.fromArray(SPECIES, data, at).eq(wanted).toLong();
  }

  public static boolean startsWith(Bytes text, Bytes prefix) {
    return text.length() >= prefix.length() && occursAt(text.data(), text.start(), prefix);
  }

  static boolean occursAt(byte[] data, int at, Bytes needle) {
    return needle.length() == 0
        || (data[at] == needle.at(0)
            && Arrays.equals(
                data, at, at + needle.length(), needle.data(), needle.start(), needle.end()));
  }
}
