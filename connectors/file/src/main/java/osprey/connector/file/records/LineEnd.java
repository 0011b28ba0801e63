package osprey.connector.file.records;

/// What ends a line. A CR just before an LF that ends one is never data.
public enum LineEnd {
  LF("\n"),
  CR("\r"),
  /// A lone LF is data.
  CRLF("\r\n"),
  /// Any of the three, as Hadoop reads lines.
  ANY("\n");

  private final String text;

  LineEnd(String text) {
    this.text = text;
  }

  /// As it is written.
  public String text() {
    return text;
  }

  /// The last byte of each line end among 64 bytes. It looks one byte to either side of them.
  public long mask(byte[] data, int at) {
    if (this == LF || this == CR) {
      return ByteMasks.equal(data, at, this == LF ? '\n' : '\r');
    }
    long feeds = ByteMasks.equal(data, at, '\n');
    long returns = ByteMasks.equal(data, at, '\r');
    return this == CRLF
        ? feeds & (returns << 1 | (at > 0 && data[at - 1] == '\r' ? 1 : 0))
        : feeds | (returns & ~ByteMasks.equal(data, at + 1, '\n'));
  }

  /// How many lines end in the range.
  public int count(byte[] data, int from, int to) {
    int count = 0;
    for (int at = from; at < to; at += ByteMasks.WIDTH) {
      count += Long.bitCount(mask(data, at) & ByteMasks.first(to - at));
    }
    return count;
  }

  /// Where a line's data ends, given the last byte of its line end.
  public static int dataEnd(byte[] data, int start, int terminator) {
    return terminator > start && data[terminator - 1] == '\r' ? terminator - 1 : terminator;
  }
}
