package osprey.connector.file.columnar.bytes;

import java.util.stream.IntStream;

/// Expands blocks in Snappy's format: a length, then literals and copies of earlier output.
///
/// Columns compress to very many short elements. Moving each as whole words, which the padding of
/// our buffers allows, takes less time than the native library on such data.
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

  private static final int LONGEST_COPY = 64;

  /// A literal this short, the copy after it and both their tags lie in one word.
  private static final int LONGEST_PAIRED_LITERAL = 4;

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
    int end = start + length;

    while (from < inputEnd) {
      long word = LittleEndian.getLong(input, from++);
      int kind = (int) word & 3;
      int size;
      if (kind == LITERAL) {
        size = (((int) word & 0xff) >> 2) + 1;
        if (size < Long.BYTES) {
          // A 64-bit number is mostly new low bytes and then the high bytes of an earlier one. One
          // store of both is quicker than two, and a later load need not wait for it.
          long copy = word >>> (Byte.SIZE * (size + 1));
          int copyKind = (int) copy & 3;
          int copyEntry = TAGS[(int) copy & 0xff];
          int offset = offset(copyEntry, copy, copyKind);
          if (size + (copyEntry & 0xff) == Long.BYTES
              && size <= LONGEST_PAIRED_LITERAL
              && from + size < inputEnd
              && copyKind != LITERAL
              && copyKind != FAR_COPY
              && offset >= Long.BYTES
              && offset <= to - start) {
            long copied = -1L << (Byte.SIZE * size);
            long earlier = LittleEndian.getLong(output, to - offset);
            LittleEndian.putLong(output, to, ((word >>> Byte.SIZE) & ~copied) | (earlier & copied));
            from += size + 1 + copyKind;
            to += Long.BYTES;
            continue;
          }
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
        int entry = TAGS[(int) word & 0xff];
        size = entry & 0xff;
        int offsetBytes = kind == FAR_COPY ? Integer.BYTES : kind;
        int offset = offset(entry, word, offsetBytes);
        DamagedDataException.check(
            offset > 0 && offset <= to - start, "a Snappy block refers to bytes that it lacks");
        if (offset == Long.BYTES && to + LONGEST_COPY <= end) {
          repeatLastWord(output, to);
        } else {
          repeat(output, to, offset, size);
        }
        from += offsetBytes;
      }
      to += size;
    }
    DamagedDataException.check(
        from == inputEnd && to == end, "a Snappy block is not of its stated length");
  }

  private static int offset(int entry, long word, int offsetBytes) {
    return (entry & ~0xff) + operand(word, offsetBytes);
  }

  /// Writes as much as any copy could need, since the length of a run cannot be predicted.
  private static void repeatLastWord(byte[] output, int to) {
    long word = LittleEndian.getLong(output, to - Long.BYTES);
    for (int i = 0; i < LONGEST_COPY; i += Long.BYTES) {
      LittleEndian.putLong(output, to + i, word);
    }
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
