package osprey.connector.file.records;

import java.util.Arrays;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import osprey.spi.error.OspreyException;
import osprey.spi.vector.Batch;
import osprey.spi.vector.Selection;

/// Where the records of a batch lie in its text, without their line ends, and which are bad.
public final class Records {

  private static final int FEW = 128;

  private final NavigableMap<Integer, Fault> faults = new TreeMap<>();
  private int[] starts = new int[0];
  private int[] ends = new int[0];
  private int count;

  /// @param column negative if the record as a whole is at fault
  /// @param joinsLines whether the record may really be one on each of its lines
  public record Fault(OspreyException error, int column, boolean joinsLines) {}

  /// The length for an array with an entry for each record. A small file gets small arrays.
  public static int capacityFor(int recordCount) {
    return recordCount <= FEW ? FEW : Batch.MAX_ROWS;
  }

  public void clear() {
    count = 0;
    faults.clear();
  }

  /// Returns the record's number in the batch.
  public int add(int start, int end) {
    if (count == starts.length) {
      starts = Arrays.copyOf(starts, capacityFor(count + 1));
      ends = Arrays.copyOf(ends, starts.length);
    }
    starts[count] = start;
    ends[count] = end;
    return count++;
  }

  /// Fills an empty batch with lines, whose ends are every `stride`th of some positions. The first
  /// position is the one before the first line.
  public void addLines(byte[] data, int[] positions, int stride, int lineCount) {
    if (lineCount > starts.length) {
      starts = new int[capacityFor(lineCount)];
      ends = new int[starts.length];
    }
    int start = positions[0] + 1;
    for (int line = 0; line < lineCount; line++) {
      int terminator = positions[(line + 1) * stride];
      starts[line] = start;
      ends[line] = LineEnd.dataEnd(data, start, terminator);
      start = terminator + 1;
    }
    count = lineCount;
  }

  /// Keeps a record's first fault.
  public void fail(int record, int column, OspreyException error) {
    faults.putIfAbsent(record, new Fault(error, column, false));
  }

  /// Notes a quote that runs on over the following lines. Each of them counts as a bad row, so that
  /// a reject limit bounds how many rows are lost.
  public void failEachLine(int record, int column, OspreyException error) {
    faults.putIfAbsent(record, new Fault(error, column, true));
  }

  public int count() {
    return count;
  }

  public boolean isFull() {
    return count == Batch.MAX_ROWS;
  }

  public int start(int record) {
    return starts[record];
  }

  public int end(int record) {
    return ends[record];
  }

  public NavigableMap<Integer, Fault> faults() {
    return faults;
  }

  /// The records that have no fault.
  Selection good() {
    return faults.isEmpty()
        ? Selection.all(count)
        : new Selection(
            IntStream.range(0, count).filter(record -> !faults.containsKey(record)).toArray(),
            count - faults.size());
  }
}
