package osprey.connector.file.records;

/// Finds how much of a stream's unread text is whole records.
public interface Cutter {
  /// The length of the whole records at the front of `data`, or 0 to ask for more. The next call's
  /// text begins where they end. At the end of the stream, what is not returned is dropped.
  int cut(byte[] data, int end, boolean endOfStream);

  static Cutter of(RecordSyntax syntax) {
    return (data, end, endOfStream) ->
        endOfStream ? end : new RecordScanner(syntax).lastRecordEnd(data, 0, end) + 1;
  }

  /// Makes the whole stream one record.
  static Cutter whole() {
    return (_, end, endOfStream) -> endOfStream ? end : 0;
  }

  /// Holds back the last lines, so that they are dropped when the stream ends.
  static Cutter withoutFooter(LineEnd lineEnd, int footerLines) {
    RecordSyntax syntax = RecordSyntax.ofLines(lineEnd);
    return (data, end, endOfStream) -> {
      boolean unterminated = endOfStream && end > 0 && lineEnd.count(data, end - 1, end) == 0;
      int kept = lineEnd.count(data, 0, end) + (unterminated ? 1 : 0) - footerLines;
      int length = 0;
      for (int line = 0; line < kept; line++) {
        length = new RecordScanner(syntax).firstRecordEnd(data, length, end) + 1;
      }
      return length;
    };
  }
}
