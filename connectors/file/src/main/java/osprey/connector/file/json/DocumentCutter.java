package osprey.connector.file.json;

import java.util.ArrayDeque;
import java.util.Deque;
import osprey.connector.file.records.Cutter;
import osprey.functions.json.JsonText;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.value.Bytes;

/// Finds the records in JSON that is not a record to a line, and overwrites what wraps them with
/// spaces. Line ends stay, so line numbers stay right.
final class DocumentCutter implements Cutter {
  /// An object that has run this long without the identifier is taken for a wrapper, so that it
  /// need not be held in memory.
  private static final int MAX_UNDECIDED_BYTES = 1 << 20;

  private final Rows rows;
  private final Deque<Container> open = new ArrayDeque<>();
  private final Deque<Span> found = new ArrayDeque<>();

  /// The stream's offset of the buffer's first byte. All other positions are offsets too.
  private long base;

  private long scanned;
  private boolean afterIdentifier;

  /// Which objects are rows.
  sealed interface Rows {}

  /// Those at the top, or in an array at the top.
  record TopLevel() implements Rows {}

  /// Those in an array that is a member of the object at the top.
  record UnderRoot() implements Rows {}

  /// The outermost that have this member.
  record WithMember(String name) implements Rows {}

  private record Span(long start, long end) {}

  private static final class Container {
    final long start;
    final byte closer;
    boolean isRow;
    boolean isWrapper;

    Container(long start, byte closer) {
      this.start = start;
      this.closer = closer;
    }
  }

  DocumentCutter(Rows rows) {
    this.rows = rows;
  }

  @Override
  public int cut(byte[] data, int end, boolean endOfStream) {
    int at = scan(data, (int) (scanned - base), end);
    scanned = base + at;
    if (endOfStream && (!open.isEmpty() || at < end)) {
      throw new OspreyException(
          SqlState.INVALID_TEXT_REPRESENTATION, "invalid JSON: the file ends within a value");
    }
    long held =
        open.stream()
            .filter(container -> !container.isWrapper)
            .mapToLong(container -> container.start)
            .min()
            .orElse(scanned);
    // Whatever stands between top-level rows is left for the decoder to report, so it stays whole.
    boolean keepsGaps = rows instanceof TopLevel;
    long cut = keepsGaps && !endOfStream ? (found.isEmpty() ? base : found.getLast().end()) : held;
    long gap = base;
    while (!found.isEmpty() && found.getFirst().end() <= cut) {
      Span row = found.removeFirst();
      blank(data, gap, keepsGaps ? gap : row.start());
      gap = row.end();
    }
    blank(data, gap, keepsGaps ? gap : cut);
    int length = (int) (cut - base);
    base = cut;
    return length;
  }

  /// Stops early at a string that is not yet whole.
  private int scan(byte[] data, int from, int end) {
    for (int at = from; at < end; at++) {
      switch (data[at]) {
        case '"' -> {
          int after = JsonSpans.afterString(data, at, end);
          if (after < 0) {
            return at;
          }
          afterIdentifier =
              rows instanceof WithMember(String name)
                  && after - at <= 4 * name.length() + 2
                  && name.equalsIgnoreCase(new Bytes(data, at + 1, after - 1).toString());
          at = after - 1;
        }
        case ':' -> {
          if (afterIdentifier && !open.isEmpty() && !open.getLast().isWrapper) {
            open.getLast().isRow = true;
          }
        }
        case '{', '[' -> enter(data, at);
        case '}', ']' -> leave(data, at);
        default -> {}
      }
    }
    return end;
  }

  private void enter(byte[] data, int at) {
    if (open.size() > JsonText.MAX_DEPTH) {
      throw RecordWalker.tooDeep();
    }
    boolean isObject = data[at] == '{';
    Container container = new Container(base + at, (byte) (isObject ? '}' : ']'));
    boolean inWrappingArray =
        !open.isEmpty() && open.getLast().isWrapper && open.getLast().closer == ']';
    switch (rows) {
      case TopLevel() -> {
        container.isWrapper = open.isEmpty() && !isObject;
        container.isRow = open.isEmpty() ? isObject : inWrappingArray;
        data[at] = container.isWrapper ? (byte) ' ' : data[at];
      }
      case UnderRoot() -> {
        container.isWrapper = open.size() < 2;
        container.isRow = open.size() == 2 && inWrappingArray;
      }
      case WithMember _ -> container.isWrapper = !isObject;
    }
    open.addLast(container);
  }

  private void leave(byte[] data, int at) {
    Container container = open.pollLast();
    if (container == null || container.closer != data[at]) {
      throw new OspreyException(
          SqlState.INVALID_TEXT_REPRESENTATION,
          "invalid JSON: \"%c\" closes nothing that is open".formatted(data[at]));
    }
    if (container.isRow) {
      while (!found.isEmpty() && found.getLast().start() > container.start) {
        found.removeLast();
      }
      found.addLast(new Span(container.start, base + at + 1));
    } else if (rows instanceof TopLevel && container.isWrapper) {
      data[at] = ' ';
    }
    if (rows instanceof WithMember) {
      open.forEach(
          outer ->
              outer.isWrapper |= !outer.isRow && base + at - outer.start > MAX_UNDECIDED_BYTES);
    }
  }

  private void blank(byte[] data, long from, long to) {
    for (int at = (int) (from - base); at < to - base; at++) {
      data[at] = data[at] == '\n' ? data[at] : (byte) ' ';
    }
  }
}
