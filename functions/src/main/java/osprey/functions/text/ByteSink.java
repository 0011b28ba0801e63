package osprey.functions.text;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.io.Serializable;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.value.Bytes;

/// A growing buffer of bytes. Numbers of fixed width are written big-endian.
public final class ByteSink implements Serializable {
  /// PostgreSQL's limit on one value.
  public static final int MAX_BYTES = (1 << 30) - 1;

  private static final VarHandle SHORT =
      MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.BIG_ENDIAN);
  private static final VarHandle INT =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
  private static final VarHandle LONG =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
  private static final int MAX_LONG_DIGITS = 20;

  private byte[] data = new byte[32];
  private int size;

  /// The buffer itself, which a later write may replace.
  public byte[] array() {
    return data;
  }

  public int size() {
    return size;
  }

  public void clear() {
    size = 0;
  }

  public void truncate(int newSize) {
    size = newSize;
  }

  /// Adds `length` bytes for the caller to fill, and returns where they start.
  public int extend(long length) {
    if (length > data.length - size) {
      grow(size + length);
    }
    int start = size;
    size += (int) length;
    return start;
  }

  public ByteSink put(int oneByte) {
    int at = extend(1);
    data[at] = (byte) oneByte;
    return this;
  }

  public ByteSink put(byte[] source, int start, int end) {
    int at = extend(end - start);
    System.arraycopy(source, start, data, at, end - start);
    return this;
  }

  public ByteSink put(Bytes bytes) {
    return put(bytes.data(), bytes.start(), bytes.end());
  }

  /// As UTF-8.
  public ByteSink put(String text) {
    return put(Bytes.of(text));
  }

  public ByteSink putShort(int value) {
    int at = extend(Short.BYTES);
    SHORT.set(data, at, (short) value);
    return this;
  }

  public ByteSink putInt(int value) {
    setInt(extend(Integer.BYTES), value);
    return this;
  }

  public ByteSink putLong(long value) {
    int at = extend(Long.BYTES);
    LONG.set(data, at, value);
    return this;
  }

  /// Overwrites four bytes, such as a length that was not known at first.
  public void setInt(int position, int value) {
    INT.set(data, position, value);
  }

  /// In decimal digits.
  public ByteSink putDecimal(long value) {
    int at = extend(MAX_LONG_DIGITS);
    size = NumberOutput.outputLong(value, data, at);
    return this;
  }

  /// A number that is not negative, in at least `width` decimal digits.
  public ByteSink putPadded(long value, int width) {
    int at = extend(width);
    long rest = value;
    for (int i = at + width - 1; i >= at; i--) {
      data[i] = (byte) ('0' + rest % 10);
      rest /= 10;
    }
    if (rest != 0) {
      size = at;
      putDecimal(value);
    }
    return this;
  }

  public ByteSink repeat(int oneByte, long count) {
    int at = extend(Math.max(count, 0));
    Arrays.fill(data, at, size, (byte) oneByte);
    return this;
  }

  /// The contents, until the next write.
  public Bytes view() {
    return new Bytes(data, 0, size);
  }

  public byte[] toArray() {
    return Arrays.copyOf(data, size);
  }

  /// The contents read as UTF-8.
  @Override
  public String toString() {
    return view().toString();
  }

  private void grow(long needed) {
    if (needed > MAX_BYTES) {
      throw new OspreyException(SqlState.PROGRAM_LIMIT_EXCEEDED, "requested length too large");
    }
    data = Arrays.copyOf(data, Math.clamp(2L * data.length, (int) needed, MAX_BYTES));
  }
}
