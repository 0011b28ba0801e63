package osprey.connector.file.parquet.write;

import java.util.Arrays;
import osprey.connector.file.columnar.bytes.LittleEndian;
import osprey.connector.file.parquet.encoding.BitPacking;
import osprey.connector.file.parquet.encoding.RunLengthEncoder;
import osprey.functions.text.ByteSink;
import osprey.spi.vector.Batch;

/// The repetition or definition levels of the page that is being filled.
final class Levels {
  private final int max;
  private int[] levels = new int[0];
  private int count;

  /// While all levels are the greatest, which is usual, only their count is kept.
  private boolean allMax = true;

  Levels(int max) {
    this.max = max;
  }

  void addMax(int more) {
    if (allMax) {
      count += more;
    } else {
      for (int i = 0; i < more; i++) {
        add(max);
      }
    }
  }

  void add(int level) {
    if (count >= levels.length) {
      levels = Arrays.copyOf(levels, Math.max(2 * count, Batch.MAX_ROWS));
    }
    if (allMax) {
      Arrays.fill(levels, 0, count, max);
      allMax = false;
    }
    levels[count++] = level;
  }

  int count() {
    return count;
  }

  /// Moves the levels to `out`, and returns their length.
  ///
  /// @param prefixed whether that length goes before them, as in a version 1 page
  int flush(ByteSink out, boolean prefixed) {
    int length = 0;
    if (max > 0) {
      int prefix = out.extend(prefixed ? Integer.BYTES : 0);
      int start = out.size();
      if (allMax) {
        RunLengthEncoder.writeRun(max, count, BitPacking.width(max), out);
      } else {
        RunLengthEncoder.encode(levels, count, BitPacking.width(max), out);
      }
      length = out.size() - start;
      if (prefixed) {
        LittleEndian.putInt(out.array(), prefix, length);
      }
    }
    count = 0;
    allMax = true;
    return length;
  }
}
