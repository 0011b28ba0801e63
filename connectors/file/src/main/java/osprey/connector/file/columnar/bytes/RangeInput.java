package osprey.connector.file.columnar.bytes;

import java.io.InputStream;
import java.util.Arrays;

/// Goes through a range of a file by way of a window, skipping without reading.
public final class RangeInput extends InputStream {
  private static final int LONGEST_VARINT = 10;

  private final PlannedReads reads;
  private final Scratch scratch;
  private final long expectedEnd;
  private final int readAhead;
  private byte[] window = new byte[0];
  private long windowStart;
  private int windowLength;
  private long position;

  /// @param range whose end limits reading ahead, but not reading: old writers miscount it
  public RangeInput(PlannedReads reads, PlannedReads.Range range, int readAhead, Scratch scratch) {
    this.reads = reads;
    this.scratch = scratch;
    this.expectedEnd = Math.min(range.end(), reads.fileLength());
    this.readAhead = readAhead;
    this.position = range.start();
    this.windowStart = position;
  }

  public long position() {
    return position;
  }

  public void seek(long newPosition) {
    position = newPosition;
    if (position < windowStart) {
      windowStart = position;
      windowLength = 0;
    }
  }

  /// Passes over a block whose length the file gave.
  public void pass(long length) {
    reads.checkRange(position, length);
    position += length;
  }

  /// The next bytes, which last until the next read.
  public ByteCursor take(long length) {
    int offset = expose(length);
    position += length;
    return new ByteCursor(window, offset, offset + (int) length);
  }

  /// A varint whose lowest bit is its sign.
  public long readZigZag() {
    ByteCursor bytes = take(Math.min(LONGEST_VARINT, reads.fileLength() - position));
    long value = bytes.readZigZag();
    position -= bytes.remaining();
    return value;
  }

  @Override
  public int read() {
    int offset = expose(1);
    position++;
    return window[offset] & 0xff;
  }

  @Override
  public int read(byte[] target, int offset, int length) {
    int start = expose(length);
    System.arraycopy(window, start, target, offset, length);
    position += length;
    return length;
  }

  private int expose(long length) {
    long kept = windowStart + windowLength - position;
    if (length < 0 || length > kept) {
      reads.checkRange(position, length);
      long wanted = length + Math.clamp(expectedEnd - position - length, 0, readAhead);
      int keptLength = (int) Math.max(kept, 0);
      // Copied aside, because a larger window gives the old array to other readers.
      byte[] tail = Arrays.copyOfRange(window, windowLength - keptLength, windowLength);
      window = scratch.bytes(wanted);
      System.arraycopy(tail, 0, window, 0, keptLength);
      reads.read(position + keptLength, window, keptLength, (int) wanted - keptLength);
      windowStart = position;
      windowLength = (int) wanted;
    }
    return (int) (position - windowStart);
  }
}
