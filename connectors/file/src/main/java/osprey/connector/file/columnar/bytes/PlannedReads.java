package osprey.connector.file.columnar.bytes;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import osprey.connector.file.io.FileInput;
import osprey.connector.file.io.Uris;

/// Reads from a file whose wanted ranges are known beforehand. On a remote file, small ranges that
/// lie close together are fetched in one request, when the first of them is touched.
public final class PlannedReads {
  /// A request costs about as much as this many bytes.
  private static final int WIDEST_GAP = 512 << 10;

  private static final int LARGEST_REQUEST = 4 << 20;
  private static final int LOCAL_READ_AHEAD = 4 << 10;

  /// The bytes from `start` up to `end`.
  public record Range(long start, long end) {}

  private final FileInput input;
  private final ReaderMemory memory;
  private final boolean local;
  private final NavigableMap<Long, Range> requests = new TreeMap<>();
  private final Map<Range, byte[]> fetched = new HashMap<>();

  public PlannedReads(FileInput input, ReaderMemory memory) {
    this.input = input;
    this.memory = memory;
    this.local = Uris.isLocal(input.file().uri());
  }

  /// Says which ranges are likely to be read.
  public void plan(List<Range> wanted) {
    if (!local) {
      coalesce(wanted).forEach(request -> requests.put(request.start(), request));
    }
  }

  /// Joins neighbours. A range too large to join is left out, to be read piece by piece.
  static List<Range> coalesce(List<Range> ranges) {
    List<Range> joined = new ArrayList<>();
    for (Range range : ranges.stream().sorted(Comparator.comparingLong(Range::start)).toList()) {
      Range last = joined.isEmpty() ? null : joined.getLast();
      if (last != null
          && range.start() - last.end() <= WIDEST_GAP
          && range.end() - last.start() <= LARGEST_REQUEST) {
        joined.set(joined.size() - 1, new Range(last.start(), Math.max(last.end(), range.end())));
      } else if (range.end() - range.start() <= LARGEST_REQUEST) {
        joined.add(range);
      }
    }
    return joined;
  }

  public boolean isLocal() {
    return local;
  }

  public long fileLength() {
    return input.file().length();
  }

  /// How far a reader that is going through a range should read beyond its present need.
  public int readAhead() {
    return local ? LOCAL_READ_AHEAD : LARGEST_REQUEST;
  }

  public void read(long position, byte[] target, int offset, int length) {
    checkRange(position, length);
    Map.Entry<Long, Range> entry = requests.floorEntry(position);
    if (entry == null || position + length > entry.getValue().end()) {
      input.readFully(position, target, offset, length);
    } else {
      byte[] bytes = fetched.computeIfAbsent(entry.getValue(), this::fetch);
      System.arraycopy(bytes, (int) (position - entry.getKey()), target, offset, length);
    }
  }

  /// A range that the file's own metadata gave, in `buffer`.
  public ByteCursor read(long position, long length, Scratch buffer) {
    checkRange(position, length);
    byte[] bytes = buffer.bytes(length);
    read(position, bytes, 0, (int) length);
    return new ByteCursor(bytes, 0, (int) length);
  }

  public void checkRange(long position, long length) {
    DamagedDataException.check(
        position >= 0 && length >= 0 && length <= fileLength() - position,
        "a block lies beyond the end of the file");
  }

  private byte[] fetch(Range range) {
    int length = (int) (range.end() - range.start());
    checkRange(range.start(), length);
    byte[] bytes = memory.newScratch().bytes(length);
    input.readFully(range.start(), bytes, 0, length);
    return bytes;
  }
}
