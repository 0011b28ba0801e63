package osprey.connector.file.columnar.bytes;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import osprey.functions.text.ByteSink;

/// Numbers in byte arrays, at any alignment.
public final class LittleEndian {
  private static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private LittleEndian() {}

  public static int getInt(byte[] data, int offset) {
    return (int) INTS.get(data, offset);
  }

  public static long getLong(byte[] data, int offset) {
    return (long) LONGS.get(data, offset);
  }

  public static void putInt(byte[] data, int offset, int value) {
    INTS.set(data, offset, value);
  }

  public static void putLong(byte[] data, int offset, long value) {
    LONGS.set(data, offset, value);
  }

  public static void appendInt(ByteSink sink, int value) {
    sink.putInt(Integer.reverseBytes(value));
  }

  /// Seven bits a byte, low bits first.
  public static void appendVarint(ByteSink sink, long value) {
    long rest = value;
    for (; (rest & ~0x7fL) != 0; rest >>>= 7) {
      sink.put((int) rest | 0x80);
    }
    sink.put((int) rest);
  }
}
