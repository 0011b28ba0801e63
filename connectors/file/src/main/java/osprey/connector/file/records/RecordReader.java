package osprey.connector.file.records;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import osprey.connector.file.format.BadRows;
import osprey.connector.file.records.Blocks.Block;
import osprey.connector.file.records.Records.Fault;
import osprey.spi.connector.BatchReader;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.type.Column;
import osprey.spi.value.Bytes;
import osprey.spi.vector.Gatherer;
import osprey.spi.vector.Selection;
import osprey.spi.vector.Vector;

/// Turns blocks of text into batches, and reports bad rows in the file's order.
///
/// When a bad row is fatal, a value is parsed only if the engine asks for it. When bad rows are
/// skipped, every value is parsed first.
public final class RecordReader implements BatchReader {
  private final Blocks blocks;
  private final LineEnd lineEnd;
  private final RecordDecoder decoder;
  private final String source;
  private final List<Column> columns;
  private final List<Integer> wanted;
  private final BadRows badRows;
  private final Records records = new Records();
  private final Vector[] parsed;
  private final Gatherer[] gatherers;
  private Block block = new Block(new byte[0], 0, 0, () -> 1);
  private int position;
  private long goodRows;
  private boolean closed;

  /// Lines are counted only when an error needs a number, and no byte is counted twice.
  private int countedTo;

  private long countedLines;

  /// @param source names the text in an error's context
  public RecordReader(
      Blocks blocks,
      Layout layout,
      String source,
      List<Column> columns,
      List<Integer> wanted,
      BadRows badRows) {
    this.blocks = blocks;
    this.lineEnd = layout.syntax().lineEnd();
    this.decoder = layout.decoder().get();
    this.source = source;
    this.columns = columns;
    this.wanted = wanted.stream().sorted().toList();
    this.badRows = badRows;
    decoder.expect(
        badRows.tolerated() ? IntStream.range(0, columns.size()).boxed().toList() : wanted);
    this.parsed = new Vector[columns.size()];
    this.gatherers =
        Stream.generate(Gatherer::new)
            .limit(badRows.tolerated() ? columns.size() : 0)
            .toArray(Gatherer[]::new);
  }

  @Override
  public int advance() {
    while (true) {
      // Rows before a fatal one are delivered first, as they may hold an earlier error.
      if (!badRows.tolerated()) {
        reportFaults();
      }
      records.clear();
      if (position >= block.end() && !nextBlock()) {
        return 0;
      }
      position = index();
      int rows = badRows.tolerated() ? parseGoodRows() : rowsBeforeFault();
      goodRows += rows;
      if (rows > 0) {
        return rows;
      }
    }
  }

  @Override
  public Vector read(int column, Selection rows) {
    if (badRows.tolerated()) {
      return gatherers[column].select(parsed[column], rows);
    }
    int knownFaults = records.faults().size();
    Vector values = parse(column, rows);
    if (records.faults().size() > knownFaults) {
      Selection earlier = Selection.all(rowsBeforeFault());
      wanted.forEach(other -> parse(other, earlier));
      reportFaults();
    }
    return values;
  }

  @Override
  public void close() {
    if (!closed) {
      closed = true;
      blocks.close();
    }
  }

  private boolean nextBlock() {
    Block next = blocks.next();
    if (next != null) {
      block = next;
      position = next.start();
      countedTo = next.start();
      countedLines = 0;
    }
    return next != null;
  }

  private int index() {
    try {
      return decoder.index(block.data(), position, block.end(), records);
    } catch (OspreyException e) {
      throw e.withContext("%s, line %d or after".formatted(source, lineAt(position)));
    }
  }

  private int rowsBeforeFault() {
    return records.faults().isEmpty() ? records.count() : records.faults().firstKey();
  }

  private Vector parse(int column, Selection rows) {
    return decoder.read(
        column,
        rows,
        (index, error) -> {
          if (!error.state().isDataException()) {
            throw error;
          }
          records.fail(rows.rows()[index], column, error);
        });
  }

  private int parseGoodRows() {
    Selection good = records.good();
    for (int column = 0; column < parsed.length; column++) {
      parsed[column] = parse(column, good);
    }
    if (good.count() + records.faults().size() > records.count()) {
      good = records.good();
      for (int column : wanted) {
        parsed[column] = parse(column, good);
      }
    }
    reportFaults();
    return good.count();
  }

  private void reportFaults() {
    int reported = 0;
    for (Map.Entry<Integer, Fault> entry : records.faults().entrySet()) {
      int record = entry.getKey();
      Fault fault = entry.getValue();
      long line = lineAt(records.start(record));
      String column = fault.column() < 0 ? "" : ", column " + columns.get(fault.column()).name();
      OspreyException error = fault.error().withContext(source + ", line " + line + column);
      if (error.state() == SqlState.CHARACTER_NOT_IN_REPERTOIRE) {
        error.withHint("Name the file's character set with ENCODING, such as ENCODING 'WIN1252'.");
      }
      decoder.explain(error, record, fault.column(), line);
      long goodRowsBefore = goodRows + record - reported++;
      Bytes raw = new Bytes(block.data(), records.start(record), records.end(record));
      if (fault.joinsLines()) {
        rejectEachLine(goodRowsBefore, line, error, raw);
      } else {
        badRows.reject(goodRowsBefore, line, error, raw);
      }
    }
  }

  private void rejectEachLine(
      long goodRowsBefore, long firstLine, OspreyException error, Bytes raw) {
    OspreyException swallowed =
        new OspreyException(
            error.state(),
            "the line lies within the quote that line %d leaves open".formatted(firstLine));
    long line = firstLine;
    for (int start = raw.start(); start < raw.end(); line++) {
      int found =
          new RecordScanner(RecordSyntax.ofLines(lineEnd))
              .firstRecordEnd(raw.data(), start, raw.end());
      int end = found < 0 ? raw.end() : found;
      badRows.reject(
          goodRowsBefore,
          line,
          line == firstLine ? error : swallowed,
          new Bytes(raw.data(), start, LineEnd.dataEnd(raw.data(), start, end)));
      start = end + 1;
    }
  }

  private long lineAt(int offset) {
    countedLines += lineEnd.count(block.data(), countedTo, offset);
    countedTo = offset;
    return block.firstLine().getAsLong() + countedLines;
  }
}
