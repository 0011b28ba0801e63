package osprey.connector.file.text;

import java.io.OutputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import osprey.connector.file.format.FileFormat;
import osprey.connector.file.format.Options;
import osprey.connector.file.format.ReadRequest;
import osprey.connector.file.io.DataFile;
import osprey.connector.file.io.FileStore;
import osprey.connector.file.records.FileHead;
import osprey.connector.file.records.Layout;
import osprey.connector.file.records.RecordScan;
import osprey.connector.file.records.RecordSyntax;
import osprey.connector.file.records.SampleBadRows;
import osprey.connector.file.records.TextStorage;
import osprey.connector.file.records.TypeGuess;
import osprey.connector.file.text.Dialect.Style;
import osprey.connector.file.text.TextTable.Rules;
import osprey.functions.codec.Codecs;
import osprey.functions.codec.FileOptions;
import osprey.spi.connector.BatchReader;
import osprey.spi.connector.BatchWriter;
import osprey.spi.connector.Statistics;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.session.SessionContext;
import osprey.spi.type.Column;
import osprey.spi.type.Type;
import osprey.spi.value.Bytes;
import osprey.spi.vector.BytesVector;
import osprey.spi.vector.Gatherer;
import osprey.spi.vector.Selection;

/// The formats TEXT and CSV.
public final class TextFormat implements FileFormat {
  private final Dialect dialect;
  private final FileOptions spelling;
  private final TextStorage storage;
  private final Optional<Boolean> header;
  private final long skippedLines;
  private final boolean writable;
  private final boolean inferred;
  private final boolean guessDelimiter;

  /// @param columns those that the files hold; empty if they are to be inferred
  public TextFormat(Style style, Options options, List<Column> columns, boolean writable) {
    this.dialect = Dialect.of(style, options, columns, writable);
    this.spelling = spelling(options);
    this.storage = TextStorage.of(options);
    this.header = options.text("header").map(_ -> options.flag("header", false));
    this.skippedLines = options.number("skip_header_count", 0, 0, writable ? 0 : Integer.MAX_VALUE);
    this.writable = writable;
    this.inferred = columns.isEmpty();
    this.guessDelimiter = style == Style.CSV && !options.has("delimiter");
  }

  /// Reads the options DATE_FORMAT and DECIMAL_SEPARATOR.
  public static FileOptions spelling(Options options) {
    return new FileOptions(
        options.text("date_format").orElse(null),
        options.choice("decimal_separator", Map.of(".", '.', ",", ','), '.'));
  }

  @Override
  public RecordScan scan(DataFile file, ReadRequest request) {
    return new RecordScan(file, request, storage, head -> layout(head, request));
  }

  @Override
  public Statistics statistics(DataFile file, ReadRequest request) {
    return RecordScan.estimate(file, request.store(), storage);
  }

  @Override
  public String fileSuffix() {
    return (dialect.isCsv() ? ".csv" : ".txt") + storage.compression().suffix();
  }

  @Override
  public BatchWriter writer(OutputStream output, List<Column> columns, SessionContext session) {
    DelimitedEncoder encoder = encoder(columns, session);
    return storage.writer(
        output,
        header.orElse(false) ? encoder.header() : Bytes.EMPTY,
        encoder::encodeAll,
        Bytes.EMPTY);
  }

  public DelimitedEncoder encoder(List<Column> columns, SessionContext session) {
    return new DelimitedEncoder(dialect, columns, type -> Codecs.forFile(type, session, spelling));
  }

  /// The layout of lines that come from no text file, and so have no header.
  public Layout layoutOfLines(ReadRequest request) {
    TextTable table = table(dialect, request);
    return new Layout(
        0,
        dialect.syntax(),
        null,
        () ->
            new DelimitedDecoder(table, dialect.syntax(), FieldMap.byPosition(request.columns())));
  }

  @Override
  public List<Column> inferColumns(List<DataFile> files, FileStore store, SessionContext session) {
    Map<String, TypeGuess> guesses = new LinkedHashMap<>();
    long budget = TypeGuess.SAMPLE_BYTES;
    for (DataFile file : files) {
      session.checkCancelled();
      List<String> names =
          RecordScan.inspect(file, store, storage, head -> sniff(head, session).names());
      TypeGuess.checkColumnCount(Math.max(names.size(), guesses.size()));
      List<TypeGuess> own =
          names.stream()
              .map(
                  name ->
                      guesses.computeIfAbsent(
                          knownSpelling(name, guesses.keySet(), names),
                          _ -> new TypeGuess(spelling, session)))
              .toList();
      if (budget > 0 && !names.isEmpty()) {
        List<Column> asText = names.stream().map(name -> new Column(name, Type.TEXT)).toList();
        budget -= sample(file, ReadRequest.ofAll(store, asText, session), own, budget);
      }
    }
    return guesses.entrySet().stream()
        .map(column -> new Column(column.getKey(), column.getValue().type()))
        .toList();
  }

  /// An earlier file's spelling of a name, unless this header has that spelling too.
  private static String knownSpelling(String name, Set<String> known, List<String> header) {
    return known.contains(name)
        ? name
        : known.stream()
            .filter(
                other -> Header.fold(other).equals(Header.fold(name)) && !header.contains(other))
            .findFirst()
            .orElse(name);
  }

  /// Shows the guesses a file's first values, and returns how many bytes they held.
  private long sample(DataFile file, ReadRequest request, List<TypeGuess> guesses, long budget) {
    long bytes = 0;
    try (BatchReader reader = scan(file, request).openWhole(new SampleBadRows())) {
      for (int rows = reader.advance(); rows > 0 && bytes < budget; rows = reader.advance()) {
        request.session().checkCancelled();
        for (int column = 0; column < guesses.size(); column++) {
          BytesVector values =
              (BytesVector) new Gatherer().flatten(reader.read(column, Selection.all(rows)), rows);
          for (int row = 0; row < rows; row++) {
            Bytes value = values.isNull(row) ? Bytes.EMPTY : values.view(row);
            bytes += value.length() + 1;
            if (value.length() > 0) {
              guesses.get(column).add(value);
            }
          }
        }
      }
    }
    return bytes;
  }

  private Sniffer sniff(FileHead head, SessionContext session) {
    int start = head.skipLines(skippedLines, dialect.syntax(head).lineEnd());
    return Sniffer.of(
        dialect, guessDelimiter, header, head, start, () -> new TypeGuess(spelling, session));
  }

  private TextTable table(Dialect fileDialect, ReadRequest request) {
    return new TextTable(
        fileDialect,
        request.columns(),
        type -> Codecs.forFile(type, request.session(), spelling),
        inferred ? Rules.INFERRED_FILE : Rules.FILE);
  }

  private Layout layout(FileHead head, ReadRequest request) {
    RecordSyntax syntax = dialect.syntax(head);
    Sniffer sniffed = inferred ? sniff(head, request.session()) : null;
    TextTable table = table(sniffed == null ? dialect : sniffed.dialect(), request);
    Header found =
        sniffed == null
            ? declaredHeader(table, head, syntax)
            : new Header(
                sniffed.dataStart(), Header.byName(request.columns(), sniffed.names(), head));
    return new Layout(
        found.dataStart(), syntax, null, () -> new DelimitedDecoder(table, syntax, found.map()));
  }

  private Header declaredHeader(TextTable table, FileHead head, RecordSyntax syntax) {
    int start = head.skipLines(skippedLines, syntax.lineEnd());
    if (header.orElse(false)) {
      return Header.find(table, head, syntax, start);
    }
    if (header.isEmpty() && !writable && wouldPassForRow(table.columns())) {
      head.line(start, syntax)
          .ifPresent(
              line ->
                  refuseUndeclaredHeader(
                      Header.fields(dialect, head, line), table.columns(), head));
    }
    return new Header(start, FieldMap.byPosition(table.columns()));
  }

  /// In a table of strings no value would fail, so the header would pass for a row. Single letters
  /// are as likely to be data.
  private static boolean wouldPassForRow(List<Column> header) {
    return header.size() > 1
        && header.stream()
            .allMatch(
                column -> column.type().kind().category() == 'S' && column.name().length() > 1);
  }

  private static void refuseUndeclaredHeader(
      List<String> fields, List<Column> columns, FileHead head) {
    Set<String> names =
        columns.stream().map(Column::name).map(Header::fold).collect(Collectors.toSet());
    if (names.equals(fields.stream().map(Header::fold).collect(Collectors.toSet()))) {
      throw new OspreyException(SqlState.BAD_COPY_FILE_FORMAT, "the first line looks like a header")
          .withHint("Add the option HEADER to skip it, or header='false' to read it as a row.")
          .withContext(head.source() + ", line 1");
    }
  }
}
