package osprey.functions.text;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/// Eight bytes as one `long`, the first in its lowest byte.
final class Words {
  /// Times a byte, it gives that byte in every position.
  static final long ONES = 0x0101010101010101L;

  static final long HIGH_BITS = 0x8080808080808080L;

  private static final VarHandle WORD =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private Words() {}

  static long get(byte[] data, int at) {
    return (long) WORD.get(data, at);
  }

  static void set(byte[] data, int at, long word) {
    WORD.set(data, at, word);
  }
}
