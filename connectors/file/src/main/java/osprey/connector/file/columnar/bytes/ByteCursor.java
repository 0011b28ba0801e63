package osprey.connector.file.columnar.bytes;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import osprey.spi.value.Bytes;

/// Reads through a run of bytes, and never past its end.
public final class ByteCursor {
  /// The spare bytes that a page's array has after its end, so that decoders can load whole words.
  public static final int PADDING = 16;

  private final byte[] data;
  private final int end;
  private int position;

  public ByteCursor(byte[] data, int start, int end) {
    this.data = data;
    this.position = start;
    this.end = end;
  }

  public byte[] data() {
    return data;
  }

  public int position() {
    return position;
  }

  public int remaining() {
    return end - position;
  }

  /// Passes over some bytes, and returns the offset of the first.
  public int take(long length) {
    int start = position;
    if (length < 0 || length > end - start) {
      throw new DamagedDataException("a value runs past the end of its block");
    }
    position = start + (int) length;
    return start;
  }

  /// Passes over some bytes, and returns a cursor over them.
  public ByteCursor slice(long length) {
    int start = take(length);
    return new ByteCursor(data, start, position);
  }

  /// What remains, as a stream that does not move this.
  public InputStream stream() {
    return new ByteArrayInputStream(data, position, remaining());
  }

  /// What remains.
  public Bytes bytes() {
    return new Bytes(data, position, end);
  }

  public int readByte() {
    return data[take(1)] & 0xff;
  }

  public int readInt() {
    return LittleEndian.getInt(data, take(Integer.BYTES));
  }

  public long readLong() {
    return LittleEndian.getLong(data, take(Long.BYTES));
  }

  /// Seven bits a byte, low bits first.
  public long readVarint() {
    int next = position;
    long value = 0;
    for (int shift = 0; shift < Long.SIZE && next < end; shift += 7) {
      byte part = data[next++];
      value |= (part & 0x7fL) << shift;
      if (part >= 0) {
        position = next;
        return value;
      }
    }
    throw new DamagedDataException("an integer has no end");
  }

  /// A varint whose lowest bit is its sign.
  public long readZigZag() {
    long value = readVarint();
    return value >>> 1 ^ -(value & 1);
  }
}
