package osprey.connector.file.parquet.encoding;

import osprey.connector.file.columnar.bytes.ByteCursor;
import osprey.connector.file.columnar.bytes.DamagedDataException;
import osprey.connector.file.columnar.bytes.Scratch;
import osprey.connector.file.columnar.bytes.Spans;

/// The two encodings of byte arrays that put delta-encoded lengths before the bytes. A page is
/// decoded whole, since each value may depend on the one before.
final class DeltaBytesDecoder implements ValueDecoder {
  private final byte[] data;
  private final long[] spans;
  private int next;

  private DeltaBytesDecoder(byte[] data, long[] spans) {
    this.data = data;
    this.spans = spans;
  }

  /// DELTA_LENGTH_BYTE_ARRAY.
  static DeltaBytesDecoder ofLengths(ByteCursor input, int maxCount, Scratch scratch) {
    long[] spans = readLengths(input, maxCount, scratch);
    for (int i = 0; i < spans.length; i++) {
      int start = input.take(spans[i]);
      spans[i] = Spans.of(start, input.position());
    }
    return new DeltaBytesDecoder(input.data(), spans);
  }

  /// DELTA_BYTE_ARRAY, where each value starts with some bytes of the last.
  static DeltaBytesDecoder ofPrefixes(ByteCursor input, int maxCount, Scratch scratch) {
    long[] prefixes = readLengths(input, maxCount, scratch);
    long[] spans = readLengths(input, maxCount, scratch);
    DamagedDataException.check(prefixes.length == spans.length, "prefixes and suffixes differ");
    long total = 0;
    long lastLength = 0;
    for (int i = 0; i < spans.length; i++) {
      DamagedDataException.check(
          prefixes[i] >= 0
              && prefixes[i] <= lastLength
              && spans[i] >= 0
              && spans[i] <= input.remaining(),
          "a prefix or suffix has an invalid length");
      lastLength = prefixes[i] + spans[i];
      total += lastLength;
    }
    byte[] data = scratch.bytes(total);
    int lastStart = 0;
    int start = 0;
    for (int i = 0; i < spans.length; i++) {
      int prefix = (int) prefixes[i];
      int suffix = (int) spans[i];
      System.arraycopy(data, lastStart, data, start, prefix);
      System.arraycopy(input.data(), input.take(suffix), data, start + prefix, suffix);
      lastStart = start;
      start += prefix + suffix;
      spans[i] = Spans.of(lastStart, start);
    }
    return new DeltaBytesDecoder(data, spans);
  }

  private static long[] readLengths(ByteCursor input, int maxCount, Scratch scratch) {
    DeltaDecoder decoder = new DeltaDecoder(input, true);
    int count = decoder.valueCount();
    DamagedDataException.check(count >= 0 && count <= maxCount, "a page has too many values");
    scratch.account(2L * count * Long.BYTES);
    long[] lengths = new long[count];
    decoder.read(lengths, 0, count);
    return lengths;
  }

  @Override
  public void read(long[] target, int offset, int count) {
    skip(count);
    System.arraycopy(spans, next - count, target, offset, count);
  }

  @Override
  public void skip(int count) {
    DamagedDataException.check(count <= spans.length - next, "a page has too few values");
    next += count;
  }

  @Override
  public byte[] data() {
    return data;
  }
}
