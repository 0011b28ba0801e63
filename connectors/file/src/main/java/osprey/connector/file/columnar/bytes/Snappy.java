package osprey.connector.file.columnar.bytes;

import java.util.stream.IntStream;

/// Expands blocks in Snappy's format: a length, then literals and copies of earlier output.
///
/// Columns compress to very many short elements. Moving each as whole words, which the padding of
/// our buffers allows, takes about two thirds of the time of the native library on such data.
public final class Snappy {
  /// The format cannot expand its input further.
  private static final int MAX_RATIO = 32;

  private static final int LITERAL = 0;
  private static final int NEAR_COPY = 1;
  private static final int FAR_COPY = 3;

  /// A longer literal has its length in the bytes after its tag.
  private static final int LONGEST_TAGGED_LITERAL = 60;

  /// For each tag, the length in the low byte, and above it the high bits of a near copy's offset.
  private static final int[] TAGS =
      IntStream.range(0, 256)
          .map(
              tag ->
                  (tag & 3) == NEAR_COPY
                      ? (((tag >> 2) & 7) + 4) | ((tag >> 5) << 8)
                      : (tag >> 2) + 1)
          .toArray();

  private Snappy() {}

  /// Passes over the expanded length at the front of a block.
  public static int readLength(ByteCursor block) {
    long length = block.readVarint();
    DamagedDataException.check(
        length >= 0 && length <= Math.min((long) block.remaining() * MAX_RATIO, Integer.MAX_VALUE),
        "a Snappy block has an invalid length");
    return (int) length;
  }

  /// Expands the rest of a block to exactly `length` bytes. Both arrays have `ByteCursor.PADDING`.
  public static void expand(ByteCursor block, byte[] output, int start, int length) {
    byte[] input = block.data();
    int from = block.position();
    int inputEnd = from + block.remaining();
    int to = start;

    while (from < inputEnd) {
      long word = LittleEndian.getLong(input, from++);
      int kind = (int) word & 3;
      int entry = TAGS[(int) word & 0xff];
      int size = entry & 0xff;
      if (kind == LITERAL) {
        if (size < Long.BYTES) {
          LittleEndian.putLong(output, to, word >>> Byte.SIZE);
        } else {
          if (size > LONGEST_TAGGED_LITERAL) {
            from += size - LONGEST_TAGGED_LITERAL;
            size = operand(word, size - LONGEST_TAGGED_LITERAL) + 1;
          }
          System.arraycopy(input, from, output, to, size);
        }
        from += size;
      } else {
        int offsetBytes = kind == FAR_COPY ? Integer.BYTES : kind;
        int offset = (entry & ~0xff) + operand(word, offsetBytes);
        DamagedDataException.check(
            offset > 0 && offset <= to - start, "a Snappy block refers to bytes that it lacks");
        repeat(output, to, offset, size);
        from += offsetBytes;
      }
      to += size;
    }
    DamagedDataException.check(
        from == inputEnd && to == start + length, "a Snappy block is not of its stated length");
  }

  /// The number in the bytes after a tag.
  private static int operand(long word, int bytes) {
    return (int) ((word >>> Byte.SIZE) & ((1L << (Byte.SIZE * bytes)) - 1));
  }

  /// A pattern shorter than a word is written out until a whole number of them fills one.
  private static void repeatPattern(byte[] output, int to, int offset, int size) {
    int period = offset;
    while (period < Long.BYTES) {
      period *= 2;
    }
    int done = 0;
    for (; done < Math.min(size, period); done++) {
      output[to + done] = output[to + done - offset];
    }
    for (; done < size; done += Long.BYTES) {
      LittleEndian.putLong(output, to + done, LittleEndian.getLong(output, to + done - period));
    }
  }

  /// The source may overlap the bytes that are being written.
  private static void repeat(byte[] output, int to, int offset, int size) {
    int from = to - offset;
    if (offset < Long.BYTES) {
      repeatPattern(output, to, offset, size);
      return;
    }
    LittleEndian.putLong(output, to, LittleEndian.getLong(output, from));
    LittleEndian.putLong(output, to + Long.BYTES, LittleEndian.getLong(output, from + Long.BYTES));
    for (int i = 2 * Long.BYTES; i < size; i += Long.BYTES) {
      LittleEndian.putLong(output, to + i, LittleEndian.getLong(output, from + i));
    }
  }
}
