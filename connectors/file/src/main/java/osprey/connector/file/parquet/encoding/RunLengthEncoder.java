package osprey.connector.file.parquet.encoding;

import osprey.connector.file.columnar.bytes.LittleEndian;
import osprey.functions.text.ByteSink;

/// Writes what `RunLengthDecoder` reads.
public final class RunLengthEncoder {
  private static final int GROUP = 8;

  /// Shorter runs save little and slow the reader down.
  private static final int SHORTEST_RUN = 24;

  private RunLengthEncoder() {}

  public static void encode(int[] values, int count, int width, ByteSink sink) {
    int packedFrom = 0;
    int next = 0;
    while (next < count) {
      int runEnd = next + 1;
      while (runEnd < count && values[runEnd] == values[next]) {
        runEnd++;
      }
      if (runEnd - next >= SHORTEST_RUN || runEnd == count) {
        writePacked(values, packedFrom, next, width, sink);
        writeRun(values[next], runEnd - next, width, sink);
        packedFrom = runEnd;
        next = runEnd;
      } else {
        next += GROUP;
      }
    }
    writePacked(values, packedFrom, count, width, sink);
  }

  public static void writeRun(int value, int count, int width, ByteSink sink) {
    LittleEndian.appendVarint(sink, (long) count << 1);
    for (int shift = 0; shift < width; shift += Byte.SIZE) {
      sink.put(value >>> shift);
    }
  }

  private static void writePacked(int[] values, int from, int to, int width, ByteSink sink) {
    if (from < to) {
      LittleEndian.appendVarint(sink, (long) Math.ceilDiv(to - from, GROUP) << 1 | 1);
      BitPacking.pack(values, from, to, width, sink);
    }
  }
}
