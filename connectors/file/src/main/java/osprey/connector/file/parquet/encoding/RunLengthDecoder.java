package osprey.connector.file.parquet.encoding;

import java.util.Arrays;
import osprey.connector.file.columnar.bytes.ByteCursor;
import osprey.connector.file.columnar.bytes.DamagedDataException;

/// The RLE encoding, which mixes runs of one value with bit-packed groups. It holds levels,
/// dictionary ids and booleans.
public final class RunLengthDecoder implements ValueDecoder {
  private final ByteCursor input;
  private final int width;
  private long remaining;
  private boolean packed;
  private long repeated;
  private long nextBit;

  public RunLengthDecoder(ByteCursor input, int width) {
    DamagedDataException.check(width <= Integer.SIZE, "a run has values wider than 32 bits");
    this.input = input;
    this.width = width;
  }

  @Override
  public void read(long[] target, int offset, int count) {
    for (int done = 0; done < count; ) {
      int step = available(count - done);
      if (packed) {
        BitPacking.unpack(input.data(), nextBit, width, target, offset + done, step);
      } else {
        Arrays.fill(target, offset + done, offset + done + step, repeated);
      }
      consume(step);
      done += step;
    }
  }

  @Override
  public void skip(int count) {
    for (int done = 0; done < count; ) {
      int step = available(count - done);
      consume(step);
      done += step;
    }
  }

  @Override
  public boolean skipRunOf(long value, int count) {
    if (available(count) < count || packed || repeated != value) {
      return false;
    }
    consume(count);
    return true;
  }

  private void consume(int count) {
    remaining -= count;
    nextBit += (long) count * width;
  }

  private int available(int wanted) {
    while (remaining == 0) {
      startRun();
    }
    return (int) Math.min(wanted, remaining);
  }

  private void startRun() {
    long header = input.readVarint() & 0xffffffffL;
    packed = (header & 1) != 0;
    remaining = header >>> 1;
    if (packed) {
      // Some writers leave out the padding of the last group.
      long length = Math.min(remaining * width, input.remaining());
      nextBit = (long) input.take(length) * Byte.SIZE;
      remaining = width == 0 ? remaining * Byte.SIZE : length * Byte.SIZE / width;
    } else {
      repeated = 0;
      for (int shift = 0; shift < width; shift += Byte.SIZE) {
        repeated |= (long) input.readByte() << shift;
      }
    }
  }
}
