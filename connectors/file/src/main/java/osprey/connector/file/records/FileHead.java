package osprey.connector.file.records;

import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.value.Bytes;

/// The beginning of a text file, read as far as a format needs to see.
public final class FileHead {
  private static final int SAMPLE_BYTES = 64 * 1024;
  private static final Bytes BYTE_ORDER_MARK = Bytes.of("\uFEFF");

  /// What a file is, and what to do about it, by its first bytes in hexadecimal.
  private static final Map<String, String> NOT_TEXT =
      Map.of(
          "1f8b08", "gzip data; end its name with .gz",
          "28b52ffd", "Zstandard data; end its name with .zst",
          "504b0304", "a ZIP archive or a workbook; unpack it or save it as CSV",
          "5041523115", "a Parquet file; use FORMAT 'parquet'",
          "4f52430a", "an ORC file; use FORMAT 'orc'",
          "4f626a01", "an Avro file; use FORMAT 'avro'",
          "53455106", "a SequenceFile; use the profile hdfs:SequenceFile",
          "fffe", "in the encoding UTF-16; add ENCODING 'UTF16'",
          "feff", "in the encoding UTF-16; add ENCODING 'UTF16'");

  private final TextBuffer buffer;
  private final String source;

  /// A record without its line end.
  ///
  /// @param next where the following record starts
  public record Line(int start, int end, int next) {
    public boolean isEmpty() {
      return start == end;
    }
  }

  /// @param source names the file in an error's context
  FileHead(TextBuffer buffer, String source) {
    this.buffer = buffer;
    this.source = source;
    buffer.fillTo(SAMPLE_BYTES);
  }

  public String source() {
    return source;
  }

  /// The text read so far, which `line` may replace.
  public byte[] data() {
    return buffer.data();
  }

  /// The first 64 kB or more, after any byte order mark.
  public Bytes sample() {
    return new Bytes(data(), start(), buffer.end());
  }

  /// The offset after any byte order mark.
  public int start() {
    int length = BYTE_ORDER_MARK.length();
    return new Bytes(data(), 0, Math.min(length, buffer.end())).equals(BYTE_ORDER_MARK)
        ? length
        : 0;
  }

  /// The record that starts at an offset, unless the file ends there.
  public Optional<Line> line(int offset, RecordSyntax syntax) {
    int terminator;
    try {
      terminator = buffer.recordEnd(new RecordScanner(syntax), offset);
    } catch (OspreyException e) {
      throw e.withContext(source + ", line " + (1 + syntax.lineEnd().count(data(), 0, offset)));
    }
    return offset == buffer.end()
        ? Optional.empty()
        : Optional.of(
            new Line(
                offset,
                LineEnd.dataEnd(data(), offset, terminator),
                Math.min(terminator + 1, buffer.end())));
  }

  /// The offset after the file's first lines.
  public int skipLines(long count, LineEnd lineEnd) {
    int offset = start();
    for (long skipped = 0; skipped < count; skipped++) {
      Optional<Line> line = line(offset, RecordSyntax.ofLines(lineEnd));
      if (line.isEmpty()) {
        break;
      }
      if (offset > TextBuffer.MAX_RECORD_BYTES) {
        throw TextBuffer.tooLong();
      }
      offset = line.get().next();
    }
    return offset;
  }

  /// CR if it alone ends the first records, else LF.
  public LineEnd detectLineEnd(RecordSyntax syntax) {
    Predicate<LineEnd> occurs =
        lineEnd ->
            new RecordScanner(syntax.withLineEnd(lineEnd)).firstRecordEnd(data(), 0, buffer.end())
                >= 0;
    boolean cutInCrLf = !buffer.exhausted() && data()[buffer.end()] == '\n';
    return !occurs.test(LineEnd.LF) && !cutInCrLf && occurs.test(LineEnd.CR)
        ? LineEnd.CR
        : LineEnd.LF;
  }

  /// Names what the file is if it is plainly not text, since its errors would tell little.
  void refuseBinary() {
    String signature = HexFormat.of().formatHex(data(), 0, Math.min(8, buffer.end()));
    boolean unprintable =
        (ByteMasks.below(data(), 0, '\t') & ByteMasks.first(Math.max(buffer.end(), 1))) != 0;
    NOT_TEXT.forEach(
        (prefix, advice) -> {
          if (unprintable && signature.startsWith(prefix)) {
            SqlState state =
                advice.contains("ENCODING")
                    ? SqlState.CHARACTER_NOT_IN_REPERTOIRE
                    : SqlState.BAD_COPY_FILE_FORMAT;
            throw new OspreyException(state, "%s is %s".formatted(source, advice))
                .withContext(source + ", line 1");
          }
        });
  }
}
