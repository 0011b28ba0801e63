package osprey.functions.text;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.memory.Heap;
import osprey.spi.value.Bytes;

/// A growing buffer of bytes. Numbers of fixed width are written big-endian.
public final class ByteSink {
  /// PostgreSQL's limit on one value.
  public static final int MAX_BYTES = (1 << 30) - 1;

  private static final VarHandle SHORT =
      MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.BIG_ENDIAN);
  private static final VarHandle INT =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
  private static final VarHandle LONG =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
  private static final int WORD_LIMIT = 100_000_000;
  private static final int SHORT_TEXT = 16;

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
    if (text.length() == 1 && text.charAt(0) <= Byte.MAX_VALUE) {
      return put(text.charAt(0));
    }
    if (text.length() > SHORT_TEXT) {
      return put(Bytes.of(text));
    }
    int start = extend(text.length());
    int bits = 0;
    for (int i = 0; i < text.length(); i++) {
      data[start + i] = (byte) text.charAt(i);
      bits |= text.charAt(i);
    }
    if (bits > Byte.MAX_VALUE) {
      size = start;
      put(Bytes.of(text));
    }
    return this;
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
    if (value >= 0) {
      return putPadded(value, 1);
    }
    // The least value has no positive counterpart.
    long tens = -(value / 10);
    return (tens == 0 ? put('-') : put('-').putPadded(tens, 1)).put((int) ('0' - value % 10));
  }

  /// A number that is not negative, in at least `width` decimal digits.
  public ByteSink putPadded(long value, int width) {
    if (value < WORD_LIMIT && width <= Long.BYTES) {
      return putDigits((int) value, width);
    }
    return putPadded(value / WORD_LIMIT, Math.max(width - Long.BYTES, 1))
        .putDigits((int) (value % WORD_LIMIT), Long.BYTES);
  }

  private ByteSink putDigits(int value, int width) {
    long digits = DigitWords.digits(value);
    int skipped = Math.min(Long.numberOfTrailingZeros(digits) / Byte.SIZE, Long.BYTES - width);
    return putWord((digits + '0' * Words.ONES) >>> (Byte.SIZE * skipped), Long.BYTES - skipped);
  }

  /// The first bytes of a word, the lowest first.
  ByteSink putWord(long word, int length) {
    int at = extend(Long.BYTES);
    Words.set(data, at, word);
    size = at + length;
    return this;
  }

  /// A number of six or eight digits, with a separator before each of its last two pairs.
  public ByteSink putGrouped(int number, int width, char separator) {
    long digits = DigitWords.digits(number) + '0' * Words.ONES;
    long tail =
        separator | (digits >>> 32 & 0xffff) << 8 | (long) separator << 24 | digits >>> 48 << 32;
    return putWord(digits >>> (Byte.SIZE * (Long.BYTES - width)), width - 4).putWord(tail, 6);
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
    data = Arrays.copyOf(data, Heap.grow(data.length, needed, MAX_BYTES));
  }
}
