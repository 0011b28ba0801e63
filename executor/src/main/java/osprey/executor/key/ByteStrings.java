package osprey.executor.key;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import osprey.spi.type.Kind;
import osprey.spi.type.Type;
import osprey.spi.vector.BytesVector;
import osprey.spi.vector.FlatVector;

/// Word-at-a-time operations on runs of bytes.
public final class ByteStrings {
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private ByteStrings() {}

  /// The vector as its values compare: without the padding of a `bpchar`, and otherwise as it is.
  public static FlatVector comparable(FlatVector vector, int rowCount, Type type) {
    if (type.kind() != Kind.BPCHAR) {
      return vector;
    }
    BytesVector strings = (BytesVector) vector;
    int[] ends = new int[rowCount];
    for (int row = 0; row < rowCount; row++) {
      ends[row] = strings.isNull(row) ? strings.starts()[row] : unpaddedEnd(strings, row);
    }
    return new BytesVector(strings.data(), strings.starts(), ends, strings.nulls());
  }

  /// Where a value ends if its trailing spaces are left out.
  public static int unpaddedEnd(BytesVector strings, int row) {
    int start = strings.starts()[row];
    int end = strings.ends()[row];
    while (end > start && strings.data()[end - 1] == ' ') {
      end--;
    }
    return end;
  }

  /// Up to seven bytes, the first in the lowest bits.
  public static long shortWord(byte[] data, int start, int length) {
    if (start <= data.length - Long.BYTES) {
      return (long) WORDS.get(data, start) & ((1L << (length * Byte.SIZE)) - 1);
    }
    long word = 0;
    for (int i = length - 1; i >= 0; i--) {
      word = word << Byte.SIZE | Byte.toUnsignedLong(data[start + i]);
    }
    return word;
  }

  static long hash(byte[] data, int start, int end) {
    long hash = (long) end - start;
    int position = start;
    for (; position <= end - Long.BYTES; position += Long.BYTES) {
      hash = Hashes.combine(hash, (long) WORDS.get(data, position));
    }
    return Hashes.combine(hash, shortWord(data, position, end - position));
  }
}
