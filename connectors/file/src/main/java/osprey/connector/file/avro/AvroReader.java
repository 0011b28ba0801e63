package osprey.connector.file.avro;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import osprey.connector.file.columnar.DeclaredColumns;
import osprey.connector.file.columnar.RowErrors;
import osprey.connector.file.columnar.bytes.ByteCursor;
import osprey.connector.file.columnar.bytes.DamagedDataException;
import osprey.connector.file.columnar.bytes.ItemBudget;
import osprey.connector.file.columnar.bytes.ReaderMemory;
import osprey.connector.file.columnar.bytes.Scratch;
import osprey.connector.file.columnar.bytes.Spans;
import osprey.connector.file.columnar.convert.VectorConverter;
import osprey.connector.file.format.BadRows;
import osprey.connector.file.format.ReadRequest;
import osprey.functions.text.ByteSink;
import osprey.spi.connector.BatchReader;
import osprey.spi.vector.Batch;
import osprey.spi.vector.ConstantVector;
import osprey.spi.vector.Selection;
import osprey.spi.vector.Vector;
import osprey.spi.vector.VectorBuilder;

/// Decodes records straight into vectors.
final class AvroReader implements BatchReader {
  /// Blocks are gathered up to this size, since one often has only a few hundred rows.
  private static final int BUFFER_BYTES = 512 << 10;

  private final String uri;
  private final RecordSource source;
  private final Shape.Fields shape;
  private final DeclaredColumns columns;
  private final ReaderMemory memory;
  private final Scratch bufferAccount;
  private final ItemBudget budget;
  private final ValueReader values;
  private final RowErrors errors;
  private final FieldScanner[] scanners;
  private final Map<Integer, Function<Selection, Vector>> readers = new HashMap<>();
  private final ByteSink buffer = new ByteSink();
  private ByteCursor input = new ByteCursor(Spans.NO_DATA, 0, 0);
  private long rowsInBuffer;
  private long rowsRead;
  private int batchRows;
  private long rowsBeforeSource = -1;

  private AvroReader(
      RecordSource source,
      Shape.Fields shape,
      DeclaredColumns columns,
      ReadRequest request,
      BadRows badRows,
      ReaderMemory memory) {
    this.uri = columns.uri();
    this.source = source;
    this.shape = shape;
    this.columns = columns;
    this.memory = memory;
    this.bufferAccount = memory.newScratch();
    this.budget = new ItemBudget(memory);
    this.values = new ValueReader(budget);
    this.errors = new RowErrors(columns, badRows, this::rowsBeforeBatch);
    Set<Integer> wanted =
        request.scan().columns().stream().map(columns::field).collect(Collectors.toSet());
    this.scanners =
        shape.stored().stream()
            .map(
                field ->
                    new FieldScanner(
                        field.shape(), badRows.tolerated() || wanted.contains(field.target())))
            .toArray(FieldScanner[]::new);
  }

  /// The reader closes `source` and `memory`.
  static BatchReader open(
      RecordSource source,
      Shape.Fields shape,
      DeclaredColumns columns,
      ReadRequest request,
      BadRows badRows,
      ReaderMemory memory) {
    AvroReader reader = new AvroReader(source, shape, columns, request, badRows, memory);
    return reader.errors.withoutBadRows(reader);
  }

  @Override
  public int advance() {
    return DamagedDataException.guard(uri, this::scanBatch);
  }

  @Override
  public Vector read(int column, Selection rows) {
    Function<Selection, Vector> reader = readers.computeIfAbsent(column, this::newReader);
    return DamagedDataException.guard(uri, () -> reader.apply(rows));
  }

  @Override
  public void close() {
    try (memory) {
      source.close();
    }
  }

  private int scanBatch() throws IOException {
    rowsRead += batchRows;
    if (rowsInBuffer == 0) {
      fillBuffer();
    }
    batchRows = (int) Math.min(rowsInBuffer, Batch.MAX_ROWS);
    rowsInBuffer -= batchRows;
    budget.reset();
    for (FieldScanner scanner : scanners) {
      scanner.startBatch();
    }
    for (int row = 0; row < batchRows; row++) {
      scanRow(row);
    }
    DamagedDataException.check(
        rowsInBuffer > 0 || input.remaining() == 0, "a block is longer than its records");
    return batchRows;
  }

  private void scanRow(int row) {
    ByteCursor cursor = input;
    for (FieldScanner scanner : scanners) {
      scanner.scan(cursor, row);
    }
  }

  private void fillBuffer() throws IOException {
    buffer.clear();
    for (int count = 0;
        count >= 0 && (buffer.size() < BUFFER_BYTES || rowsInBuffer == 0);
        rowsInBuffer += Math.max(count, 0)) {
      count = source.readInto(buffer);
      bufferAccount.account(buffer.array().length);
    }
    input = new ByteCursor(buffer.array(), 0, buffer.size());
  }

  private Function<Selection, Vector> newReader(int column) {
    if (!columns.isStored(column)) {
      Vector nulls = ConstantVector.of(columns.column(column).type(), null);
      return _ -> nulls;
    }
    VectorConverter converter = columns.newConverter(column);
    BiFunction<byte[], Selection, Vector> selector = selector(columns.field(column));
    return rows ->
        converter.convert(
            selector.apply(input.data(), rows), rows.count(), errors.of(column, rows));
  }

  private BiFunction<byte[], Selection, Vector> selector(int field) {
    for (int i = 0; i < scanners.length; i++) {
      if (shape.stored().get(i).target() == field) {
        return scanners[i].newSelector(values);
      }
    }
    Shape.Missing missing =
        shape.missing().stream().filter(each -> each.target() == field).findFirst().orElseThrow();
    VectorBuilder builder = missing.shape().fieldType().newBuilder();
    builder.append(values.readDefault(missing, 0));
    Vector constant = new ConstantVector(builder.build());
    return (_, _) -> constant;
  }

  private long rowsBeforeBatch() {
    if (rowsBeforeSource < 0) {
      rowsBeforeSource = DamagedDataException.guard(uri, source::rowsBefore);
    }
    return rowsBeforeSource + rowsRead;
  }
}
