package osprey.connector.file.records;

import java.util.Arrays;
import java.util.BitSet;
import osprey.functions.text.ByteSink;
import osprey.spi.vector.BytesVector;

/// One column's text in a batch, as runs of the batch's own bytes until one must be rewritten.
public final class FieldSlices {
  /// Writes a value's true text, as by removing its escapes.
  public interface Rewriter {
    void rewrite(int index, byte[] data, int start, int end, ByteSink out);
  }

  private final BitSet toRewrite = new BitSet();
  private final ByteSink rewritten = new ByteSink();
  private int[] starts = new int[0];
  private int[] ends = new int[0];
  private boolean[] nulls = new boolean[0];
  private boolean hasNulls;

  public int[] starts() {
    return starts;
  }

  public int[] ends() {
    return ends;
  }

  /// Makes room for so many values, which may replace `starts` and `ends`.
  public void reset(int count) {
    if (count > starts.length) {
      starts = new int[Records.capacityFor(count)];
      ends = new int[starts.length];
      nulls = new boolean[starts.length];
    }
    if (hasNulls) {
      Arrays.fill(nulls, false);
      hasNulls = false;
    }
    toRewrite.clear();
  }

  public void setNull(int index) {
    nulls[index] = true;
    hasNulls = true;
  }

  public boolean isNull(int index) {
    return nulls[index];
  }

  public void markForRewrite(int index) {
    toRewrite.set(index);
  }

  public boolean needsRewrite() {
    return !toRewrite.isEmpty();
  }

  /// The values as they stand in `data`.
  public BytesVector view(byte[] data) {
    return new BytesVector(data, starts, ends, hasNulls ? nulls : null);
  }

  /// The values, with the marked ones rewritten. A vector has one array, so all then move.
  public BytesVector rewrite(byte[] data, int count, Rewriter rewriter) {
    if (!needsRewrite()) {
      return view(data);
    }
    rewritten.clear();
    for (int i = 0; i < count; i++) {
      int start = rewritten.size();
      if (toRewrite.get(i)) {
        rewriter.rewrite(i, data, starts[i], ends[i], rewritten);
      } else if (!nulls[i]) {
        rewritten.put(data, starts[i], ends[i]);
      }
      starts[i] = start;
      ends[i] = rewritten.size();
    }
    return view(rewritten.array());
  }
}
