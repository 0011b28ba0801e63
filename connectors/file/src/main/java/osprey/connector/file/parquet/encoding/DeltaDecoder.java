package osprey.connector.file.parquet.encoding;

import osprey.connector.file.columnar.bytes.ByteCursor;
import osprey.connector.file.columnar.bytes.DamagedDataException;

/// DELTA_BINARY_PACKED: a first value, then blocks of differences, each cut into miniblocks that
/// are bit-packed at a width of their own.
final class DeltaDecoder implements ValueDecoder {
  private static final int SKIP_STEP = 256;

  private final ByteCursor input;
  private final boolean narrow;
  private final int miniblocksPerBlock;
  private final int miniblockSize;
  private final int valueCount;
  private final long[] skipped = new long[SKIP_STEP];
  private int valuesRead;
  private long previous;
  private long smallestDelta;
  private int nextWidthOffset;
  private int miniblocksLeft;
  private int leftInMiniblock;
  private int width;
  private long nextBit;

  /// @param narrow whether sums wrap around at 32 bits
  DeltaDecoder(ByteCursor input, boolean narrow) {
    this.input = input;
    this.narrow = narrow;
    int blockSize = Math.toIntExact(input.readVarint());
    miniblocksPerBlock = Math.toIntExact(input.readVarint());
    DamagedDataException.check(
        miniblocksPerBlock > 0 && blockSize >= miniblocksPerBlock,
        "a delta page has an invalid block size");
    miniblockSize = blockSize / miniblocksPerBlock;
    valueCount = Math.toIntExact(input.readVarint());
    previous = input.readZigZag();
  }

  int valueCount() {
    return valueCount;
  }

  @Override
  public void read(long[] target, int offset, int count) {
    DamagedDataException.check(count <= valueCount - valuesRead, "a page has too few values");
    int next = offset;
    int end = offset + count;
    if (valuesRead == 0 && count > 0) {
      target[next++] = previous;
    }
    while (next < end) {
      if (leftInMiniblock == 0) {
        startMiniblock(valueCount - valuesRead - (next - offset));
      }
      int step = Math.min(leftInMiniblock, end - next);
      BitPacking.unpack(input.data(), nextBit, width, target, next, step);
      long value = previous;
      for (int i = next; i < next + step; i++) {
        value += target[i] + smallestDelta;
        target[i] = value;
      }
      previous = value;
      nextBit += (long) step * width;
      leftInMiniblock -= step;
      next += step;
    }
    valuesRead += count;
    if (narrow) {
      for (int i = offset; i < end; i++) {
        target[i] = (int) target[i];
      }
    }
  }

  @Override
  public void skip(int count) {
    for (int left = count; left > 0; left -= SKIP_STEP) {
      read(skipped, 0, Math.min(left, SKIP_STEP));
    }
  }

  private void startMiniblock(int valuesLeft) {
    if (miniblocksLeft == 0) {
      smallestDelta = input.readZigZag();
      nextWidthOffset = input.take(miniblocksPerBlock);
      miniblocksLeft = miniblocksPerBlock;
    }
    miniblocksLeft--;
    width = input.data()[nextWidthOffset++] & 0xff;
    DamagedDataException.check(width <= Long.SIZE, "a delta is wider than 64 bits");
    leftInMiniblock = Math.min(miniblockSize, valuesLeft);
    // The last miniblock should be padded to its full size, but not every writer does that.
    long needed = Math.ceilDiv((long) leftInMiniblock * width, Byte.SIZE);
    long padded = Math.min((long) miniblockSize * width / Byte.SIZE, input.remaining());
    nextBit = (long) input.take(Math.max(needed, padded)) * Byte.SIZE;
  }
}
