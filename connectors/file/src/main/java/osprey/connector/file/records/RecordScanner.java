package osprey.connector.file.records;

/// Follows quotes and escapes through text, 64 bytes at a time, to tell structure from data.
public final class RecordScanner {
  /// The state between records. The others are sums of `QUOTED` and `ESCAPED`.
  static final int PLAIN = 0;

  static final int QUOTED = 1;
  static final int ESCAPED = 2;
  static final int STATES = 4;

  private final LineEnd lineEnd;
  private final int quote;
  private final int escape;
  private int state;

  public RecordScanner(RecordSyntax syntax) {
    this(syntax, PLAIN);
  }

  RecordScanner(RecordSyntax syntax, int state) {
    this.lineEnd = syntax.lineEnd();
    this.quote = syntax.quote();
    this.escape = syntax.escape();
    this.state = state;
  }

  public boolean isQuoted() {
    return (state & QUOTED) != 0;
  }

  public boolean isPlain() {
    return state == PLAIN;
  }

  int state() {
    return state;
  }

  /// The quotes and escapes among 64 bytes.
  public long marks(byte[] data, int at) {
    long quotes = quote == RecordSyntax.NONE ? 0 : ByteMasks.equal(data, at, quote);
    return escape == RecordSyntax.NONE ? quotes : quotes | ByteMasks.equal(data, at, escape);
  }

  /// Moves over up to 64 bytes, and returns those that quotes or an escape make data.
  ///
  /// @param marks the quotes and escapes among just these bytes
  public long shielded(byte[] data, int at, int length, long marks) {
    if (marks == 0 && state == PLAIN) {
      return 0;
    }
    if (escape != RecordSyntax.NONE) {
      return shieldedWithEscapes(data, at, length, marks);
    }
    long inside = ByteMasks.prefixParity(marks) ^ -state;
    state = (int) (inside >>> 63);
    return inside;
  }

  private long shieldedWithEscapes(byte[] data, int at, int length, long marks) {
    boolean quoted = isQuoted();
    long inside = quoted ? -1 : 0;
    long escaped = (state & ESCAPED) == 0 ? 0 : 1;
    boolean endsInEscape = false;
    for (long left = marks & ~escaped; left != 0; left &= (left - 1) & ~escaped) {
      int bit = Long.numberOfTrailingZeros(left);
      if (data[at + bit] == quote) {
        quoted = !quoted;
        inside ^= -1L << bit;
      } else if (quoted || quote == RecordSyntax.NONE) {
        escaped |= 2L << bit;
        endsInEscape = bit == length - 1;
      }
    }
    state = (quoted ? QUOTED : 0) | (endsInEscape ? ESCAPED : 0);
    return inside | escaped;
  }

  /// The last byte of the first record end in the range, or -1 after moving over all of it.
  int firstRecordEnd(byte[] data, int from, int to) {
    for (int at = from; at < to; at += ByteMasks.WIDTH) {
      long ends = recordEnds(data, at, to);
      if (ends != 0) {
        return at + Long.numberOfTrailingZeros(ends);
      }
    }
    return -1;
  }

  /// Moves over the range, and returns the last byte of its last record end, or -1.
  int lastRecordEnd(byte[] data, int from, int to) {
    int last = -1;
    for (int at = from; at < to; at += ByteMasks.WIDTH) {
      long ends = recordEnds(data, at, to);
      last = ends == 0 ? last : at + 63 - Long.numberOfLeadingZeros(ends);
    }
    return last;
  }

  /// Moves over the range, and returns how many lines end in it, within records or not.
  int countLines(byte[] data, int from, int to) {
    int count = 0;
    int at = from;
    // Most text has no marks, and a loop that calls nothing keeps its values in registers.
    for (int whole = isPlain() ? to - ByteMasks.WIDTH : from;
        at < whole && marks(data, at) == 0;
        at += ByteMasks.WIDTH) {
      count += Long.bitCount(lineEnd.mask(data, at));
    }
    for (; at < to; at += ByteMasks.WIDTH) {
      long valid = ByteMasks.first(to - at);
      count += Long.bitCount(lineEnd.mask(data, at) & valid);
      shielded(data, at, Math.min(to - at, ByteMasks.WIDTH), marks(data, at) & valid);
    }
    return count;
  }

  private long recordEnds(byte[] data, int at, int to) {
    long valid = ByteMasks.first(to - at);
    return lineEnd.mask(data, at)
        & valid
        & ~shielded(data, at, Math.min(to - at, ByteMasks.WIDTH), marks(data, at) & valid);
  }
}
