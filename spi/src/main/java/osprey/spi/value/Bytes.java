package osprey.spi.value;

import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/// A run of bytes, such as UTF-8 text, ordered as collation C orders it. It does not copy `data`.
public record Bytes(byte[] data, int start, int end) implements Comparable<Bytes>, Serializable {
  public static final Bytes EMPTY = of(new byte[0]);

  public static Bytes of(byte[] data) {
    return new Bytes(data, 0, data.length);
  }

  public static Bytes of(String text) {
    return of(text.getBytes(StandardCharsets.UTF_8));
  }

  public int length() {
    return end - start;
  }

  public byte at(int index) {
    return data[start + index];
  }

  public Bytes slice(int from, int to) {
    return new Bytes(data, start + from, start + to);
  }

  public byte[] toArray() {
    return Arrays.copyOfRange(data, start, end);
  }

  @Override
  public int compareTo(Bytes other) {
    return Arrays.compareUnsigned(data, start, end, other.data, other.start, other.end);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Bytes that
        && Arrays.equals(data, start, end, that.data, that.start, that.end);
  }

  @Override
  public int hashCode() {
    int hash = 1;
    for (int i = start; i < end; i++) {
      hash = 31 * hash + data[i];
    }
    return hash;
  }

  /// The bytes read as UTF-8.
  @Override
  public String toString() {
    return new String(data, start, length(), StandardCharsets.UTF_8);
  }
}
