package osprey.connector.file.columnar.bytes;

/// The start and end of a run of bytes, in one `long`. Zero is an empty run.
public final class Spans {
  public static final byte[] NO_DATA = new byte[0];

  private Spans() {}

  public static long of(int start, int end) {
    return (long) start << Integer.SIZE | end;
  }

  public static int start(long span) {
    return (int) (span >>> Integer.SIZE);
  }

  public static int end(long span) {
    return (int) span;
  }
}
