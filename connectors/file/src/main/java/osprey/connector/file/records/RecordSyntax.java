package osprey.connector.file.records;

/// What it takes to tell where records end.
///
/// @param quote line ends between two of these are data
/// @param escape makes the next byte data: within quotes if there are any, else anywhere. It is
///   `NONE` where a quote is escaped by doubling, which needs no special care
public record RecordSyntax(LineEnd lineEnd, int quote, int escape) {
  public static final int NONE = -1;

  public static RecordSyntax ofLines(LineEnd lineEnd) {
    return new RecordSyntax(lineEnd, NONE, NONE);
  }

  public RecordSyntax withLineEnd(LineEnd other) {
    return new RecordSyntax(other, quote, escape);
  }
}
