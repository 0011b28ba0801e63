package osprey.connector.file.parquet.write;

import java.math.BigInteger;
import java.util.Arrays;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;
import osprey.connector.file.columnar.bytes.LittleEndian;
import osprey.connector.file.columnar.bytes.Spans;
import osprey.connector.file.parquet.encoding.Physical;
import osprey.spi.type.Storage;

/// The least and greatest stored values of a column chunk.
final class Extremes {
  /// Longer bounds would swell the footer, and are left out.
  private static final int LONGEST_BOUND = 256;

  private final Physical physical;
  private final Storage storage;
  private long least = Long.MAX_VALUE;
  private long greatest = Long.MIN_VALUE;
  private long nanCount;
  private byte @Nullable [] leastBytes;
  private byte @Nullable [] greatestBytes;

  Extremes(Physical physical, Storage storage) {
    this.physical = physical;
    this.storage = storage;
  }

  void add(long[] values, byte[] data, int count) {
    if (physical.isBytes()) {
      for (int i = 0; i < count; i++) {
        addBytes(data, Spans.start(values[i]), Spans.end(values[i]));
      }
    } else if (storage == Storage.DOUBLE) {
      long infinity =
          physical.width() == Long.BYTES
              ? Double.doubleToLongBits(Double.POSITIVE_INFINITY)
              : Float.floatToIntBits(Float.POSITIVE_INFINITY);
      for (int i = 0; i < count; i++) {
        if ((values[i] & magnitudeMask()) > infinity) {
          nanCount++;
        } else {
          least = Math.min(least, inFloatOrder(values[i]));
          greatest = Math.max(greatest, inFloatOrder(values[i]));
        }
      }
    } else {
      long low = least;
      long high = greatest;
      for (int i = 0; i < count; i++) {
        low = Math.min(low, values[i]);
        high = Math.max(high, values[i]);
      }
      least = low;
      greatest = high;
    }
  }

  /// Readers that sort NaN first or last would be misled by bounds that leave it out.
  void writeTo(Statistics statistics) {
    if (leastBytes != null && greatestBytes != null) {
      if (Math.max(leastBytes.length, greatestBytes.length) <= LONGEST_BOUND) {
        statistics.setMin_value(leastBytes).setMax_value(greatestBytes);
      }
    } else if (least <= greatest && storage != Storage.DOUBLE) {
      statistics.setMin_value(plain(least)).setMax_value(plain(greatest));
    } else if (least <= greatest && nanCount == 0) {
      // The format asks for a least zero to be negative, and a greatest one positive.
      statistics
          .setMin_value(plain(inFloatOrder(least == 0 ? -1 : least)))
          .setMax_value(plain(inFloatOrder(greatest == -1 ? 0 : greatest)))
          .setNan_count(0);
    }
  }

  private long magnitudeMask() {
    return physical.width() == Long.BYTES ? Long.MAX_VALUE : Integer.MAX_VALUE;
  }

  /// Maps a float's bits to an integer in the same order, and back.
  private long inFloatOrder(long bits) {
    return bits < 0 ? bits ^ magnitudeMask() : bits;
  }

  private byte[] plain(long value) {
    byte[] bytes = new byte[Long.BYTES];
    LittleEndian.putLong(bytes, 0, value);
    return Arrays.copyOf(bytes, Math.max(physical.width(), 1));
  }

  private void addBytes(byte[] data, int start, int end) {
    if (leastBytes == null || compare(data, start, end, leastBytes) < 0) {
      leastBytes = Arrays.copyOfRange(data, start, end);
    }
    if (greatestBytes == null || compare(data, start, end, greatestBytes) > 0) {
      greatestBytes = Arrays.copyOfRange(data, start, end);
    }
  }

  private int compare(byte[] data, int start, int end, byte[] bound) {
    if (start < end && bound.length > 0 && data[start] != bound[0] && storage != Storage.NUMERIC) {
      return Byte.compareUnsigned(data[start], bound[0]);
    }
    if (storage == Storage.NUMERIC
        && (end - start != bound.length || (data[start] ^ bound[0]) < 0)) {
      return new BigInteger(data, start, end - start).compareTo(new BigInteger(bound));
    }
    return Arrays.compareUnsigned(data, start, end, bound, 0, bound.length);
  }
}
