package osprey.connector.file.parquet.encoding;

import org.apache.parquet.format.Encoding;
import org.jspecify.annotations.Nullable;
import osprey.connector.file.columnar.bytes.ByteCursor;
import osprey.connector.file.columnar.bytes.DamagedDataException;
import osprey.connector.file.columnar.bytes.Scratch;
import osprey.spi.error.OspreyException;

/// Picks the decoder of a page's values or levels.
public final class Decoders {
  private Decoders() {}

  public static boolean usesDictionary(Encoding encoding) {
    return encoding == Encoding.PLAIN_DICTIONARY || encoding == Encoding.RLE_DICTIONARY;
  }

  /// For a dictionary encoding, the values are ids.
  ///
  /// @param maxCount the page's count of values and NULLs
  public static ValueDecoder values(
      Encoding encoding, Physical physical, ByteCursor input, int maxCount, Scratch scratch) {
    if (input.remaining() == 0) {
      // A page of NULLs may leave out even its encoding's header.
      return physical.plainDecoder(input);
    }
    return switch (encoding) {
      case PLAIN -> physical.plainDecoder(input);
      case PLAIN_DICTIONARY, RLE_DICTIONARY -> new RunLengthDecoder(input, input.readByte());
      case RLE -> {
        checkSuits(physical.isBoolean());
        yield new RunLengthDecoder(input.slice(input.readInt()), 1);
      }
      case DELTA_BINARY_PACKED -> {
        checkSuits(physical.isInteger());
        yield new DeltaDecoder(input, physical.width() == Integer.BYTES);
      }
      case DELTA_LENGTH_BYTE_ARRAY -> {
        checkSuits(physical.isVariable());
        yield DeltaBytesDecoder.ofLengths(input, maxCount, scratch);
      }
      case DELTA_BYTE_ARRAY -> {
        checkSuits(physical.isBytes());
        yield DeltaBytesDecoder.ofPrefixes(input, maxCount, scratch);
      }
      case BYTE_STREAM_SPLIT -> {
        checkSuits(physical.width() > 0);
        yield physical.plainDecoder(joinStreams(input, physical.width(), scratch));
      }
      default -> throw OspreyException.unsupported("the Parquet encoding " + encoding);
    };
  }

  /// The levels at the front of a version 1 page, which `page` passes over.
  ///
  /// @param highBitFirst the order of BIT_PACKED levels
  public static ValueDecoder levels(
      @Nullable Encoding encoding, ByteCursor page, int maxLevel, int count, boolean highBitFirst) {
    int width = BitPacking.width(maxLevel);
    if (encoding == Encoding.BIT_PACKED) {
      return new PlainDecoders.Bits(
          page.slice(Math.ceilDiv((long) count * width, Byte.SIZE)), width, highBitFirst);
    }
    checkSuits(encoding == Encoding.RLE);
    return new RunLengthDecoder(page.slice(page.readInt()), width);
  }

  private static void checkSuits(boolean suits) {
    DamagedDataException.check(suits, "a page's encoding does not suit its column");
  }

  /// Turns a stream for each byte of a value back into plain values.
  private static ByteCursor joinStreams(ByteCursor input, int width, Scratch scratch) {
    int length = input.remaining();
    DamagedDataException.check(length % width == 0, "byte streams differ in length");
    int count = length / width;
    byte[] source = input.data();
    byte[] joined = scratch.bytes(length);
    for (int stream = 0; stream < width; stream++) {
      int start = input.take(count);
      for (int i = 0; i < count; i++) {
        joined[i * width + stream] = source[start + i];
      }
    }
    return new ByteCursor(joined, 0, length);
  }
}
