package osprey.connector.file.text;

import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Optional;
import osprey.connector.file.format.BadRows;
import osprey.connector.file.format.Options;
import osprey.connector.file.io.Compression;
import osprey.connector.file.records.FileHead;
import osprey.connector.file.records.FileHead.Line;
import osprey.connector.file.records.Layout;
import osprey.connector.file.records.RecordScan;
import osprey.connector.file.records.RecordSyntax;
import osprey.connector.file.records.TextStorage;
import osprey.connector.file.text.Dialect.Style;
import osprey.functions.codec.Codecs;
import osprey.spi.connector.BatchReader;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.memory.MemoryPool;
import osprey.spi.session.SessionContext;
import osprey.spi.type.Column;

/// The text and CSV formats of COPY, by PostgreSQL's rules and the session's settings.
public final class CopyText {
  private final TextTable table;
  private final boolean header;
  private final boolean matchHeader;

  /// Reads DELIMITER, NULL, QUOTE, ESCAPE, HEADER, NEWLINE, FILL MISSING FIELDS and the FORCE
  /// lists.
  public CopyText(
      boolean csv, Options options, List<Column> columns, boolean writing, SessionContext session) {
    Dialect dialect = Dialect.of(csv ? Style.CSV : Style.TEXT, options, columns, writing);
    this.table =
        new TextTable(dialect, columns, type -> Codecs.of(type, session), TextTable.Rules.COPY);
    this.matchHeader = options.text("header").filter("match"::equalsIgnoreCase).isPresent();
    this.header = matchHeader || options.flag("header", false);
    if (matchHeader && writing) {
      throw new OspreyException(
          SqlState.FEATURE_NOT_SUPPORTED, "cannot use \"match\" with HEADER in COPY TO");
    }
  }

  public boolean hasHeader() {
    return header;
  }

  public DelimitedEncoder encoder() {
    return new DelimitedEncoder(table.dialect(), table.columns(), table.codecs());
  }

  /// Reads `input` to its end, and closes it with the reader.
  ///
  /// @param source begins the context of an error, as in `COPY orders`
  public BatchReader reader(
      InputStream input, Charset charset, String source, MemoryPool memory, BadRows badRows) {
    InputStream text = new TextStorage(charset, Compression.NONE).toUtf8(input);
    return RecordScan.read(text, source, table.columns(), memory, this::layout, badRows);
  }

  private Layout layout(FileHead head) {
    RecordSyntax syntax = table.dialect().syntax(head);
    FieldMap map = FieldMap.byPosition(table.columns());
    Optional<Line> names = header ? head.line(head.start(), syntax) : Optional.empty();
    if (matchHeader) {
      List<String> found =
          names.map(line -> Header.fields(table.dialect(), head, line)).orElse(List.of());
      if (!found.equals(map.names())) {
        throw new OspreyException(
                SqlState.BAD_COPY_FILE_FORMAT,
                "column name mismatch in header line: got %s, expected %s"
                    .formatted(found, map.names()))
            .withContext(head.source() + ", line 1");
      }
    }
    return new Layout(
        names.map(Line::next).orElse(head.start()),
        syntax,
        null,
        () -> new DelimitedDecoder(table, syntax, map));
  }
}
