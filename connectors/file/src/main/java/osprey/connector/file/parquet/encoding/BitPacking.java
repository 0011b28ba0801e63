package osprey.connector.file.parquet.encoding;

import osprey.connector.file.columnar.bytes.LittleEndian;
import osprey.functions.text.ByteSink;

/// Values of any width laid end to end, least significant bit first.
public final class BitPacking {
  /// The widest values of which four fit one load, at any bit offset.
  private static final int QUAD_WIDTH = 14;

  private static final int SINGLE_LOAD_WIDTH = 57;

  private BitPacking() {}

  /// The bits that the largest of some unsigned values needs.
  public static int width(long largest) {
    return Long.SIZE - Long.numberOfLeadingZeros(largest);
  }

  /// Reads up to `ByteCursor.PADDING` bytes past the last value.
  static void unpack(byte[] data, long firstBit, int width, long[] target, int offset, int count) {
    long mask = width == 0 ? 0 : -1L >>> (Long.SIZE - width);
    long bit = firstBit;
    int next = offset;
    int end = offset + count;
    if (width <= QUAD_WIDTH) {
      for (; next < end - 3; next += 4, bit += 4L * width) {
        long word = load(data, bit);
        target[next] = word & mask;
        target[next + 1] = word >>> width & mask;
        target[next + 2] = word >>> (2 * width) & mask;
        target[next + 3] = word >>> (3 * width) & mask;
      }
    }
    for (; next < end; next++, bit += width) {
      long word = load(data, bit);
      if (width > SINGLE_LOAD_WIDTH) {
        word |= load(data, bit + Integer.SIZE) << Integer.SIZE;
      }
      target[next] = word & mask;
    }
  }

  /// Writes whole groups of eight values, at most 32 bits wide, filling the last with zeros.
  public static void pack(int[] values, int from, int to, int width, ByteSink sink) {
    int length = Math.ceilDiv(to - from, Byte.SIZE) * width;
    int start = sink.extend(length);
    byte[] data = sink.array();
    int position = start;
    long word = 0;
    int bits = 0;
    for (int i = from; i < to; i++) {
      word |= (long) values[i] << bits;
      bits += width;
      if (bits >= Integer.SIZE) {
        LittleEndian.putInt(data, position, (int) word);
        position += Integer.BYTES;
        word >>>= Integer.SIZE;
        bits -= Integer.SIZE;
      }
    }
    for (; position < start + length; word >>>= Byte.SIZE) {
      data[position++] = (byte) word;
    }
  }

  private static long load(byte[] data, long bit) {
    return LittleEndian.getLong(data, (int) (bit >>> 3)) >>> (bit & 7);
  }
}
