package osprey.connector.hive.serde;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.hadoop.hive.serde2.AbstractSerDe;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import osprey.connector.file.format.ReadRequest;
import osprey.connector.file.io.FileErrors;
import osprey.connector.hive.metastore.HiveColumn;
import osprey.connector.hive.type.HiveValues;
import osprey.functions.text.Utf8;
import osprey.spi.connector.BatchReader;
import osprey.spi.type.Type;
import osprey.spi.value.Bytes;
import osprey.spi.vector.Batch;
import osprey.spi.vector.ConstantVector;
import osprey.spi.vector.Gatherer;
import osprey.spi.vector.Selection;
import osprey.spi.vector.Vector;
import osprey.spi.vector.VectorBuilder;

/// Fills batches from records, through a SerDe. Its fields are the file's columns by position.
final class SerDeReader implements BatchReader {
  /// Ends a batch of large values early.
  private static final long MAX_BATCH_BYTES = 8 << 20;

  private static final int ROWS_BETWEEN_SIZE_CHECKS = 64;

  private record Output(
      StructField field, HiveValues.Reader value, VectorBuilder builder, Gatherer gatherer) {}

  private final String uri;
  private final Records records;
  private final AbstractSerDe serDe;
  private final StructObjectInspector inspector;
  private final Map<Integer, Output> outputs = new LinkedHashMap<>();
  private final ReadRequest request;

  /// Opens the records only once the SerDe has accepted the table.
  ///
  /// @param tableColumns give the Hive types that the values are converted to
  SerDeReader(
      String uri,
      AbstractSerDe serDe,
      List<HiveColumn> tableColumns,
      ReadRequest request,
      Supplier<Records> records) {
    this.uri = uri;
    this.serDe = serDe;
    this.request = request;
    inspector = SerDes.rowInspector(serDe);
    List<? extends StructField> fields = inspector.getAllStructFieldRefs();
    for (int column : request.scan().columns()) {
      if (column < fields.size()) {
        Type type = request.columns().get(column).type();
        HiveValues.Reader value =
            HiveValues.converting(
                fields.get(column).getFieldObjectInspector(),
                tableColumns.get(column).type(),
                type,
                request.session());
        outputs.put(
            column, new Output(fields.get(column), value, VectorBuilder.of(type), new Gatherer()));
      }
    }
    this.records = records.get();
  }

  @Override
  public int advance() {
    outputs.values().forEach(output -> output.builder().clear());
    return ForeignCode.call(uri, request, this::fill);
  }

  private int fill() throws IOException, SerDeException {
    int rows = 0;
    for (Writable record = records.next(); record != null; record = records.next()) {
      if (serDe instanceof PathJsonSerDe && record instanceof Text line && isBlank(line)) {
        continue;
      }
      Object row = serDe.deserialize(record);
      for (Output output : outputs.values()) {
        output
            .builder()
            .append(
                row == null
                    ? null
                    : output.value().read(inspector.getStructFieldData(row, output.field())));
      }
      if (++rows == Batch.MAX_ROWS
          || (rows % ROWS_BETWEEN_SIZE_CHECKS == 0 && retainedBytes() > MAX_BATCH_BYTES)) {
        break;
      }
    }
    return rows;
  }

  private static boolean isBlank(Text line) {
    return Utf8.strip(new Bytes(line.getBytes(), 0, line.getLength())).length() == 0;
  }

  private long retainedBytes() {
    return outputs.values().stream().mapToLong(output -> output.builder().retainedBytes()).sum();
  }

  @Override
  public Vector read(int column, Selection rows) {
    Output output = outputs.get(column);
    return output == null
        ? ConstantVector.of(request.columns().get(column).type(), null)
        : output.gatherer().select(output.builder().build(), rows);
  }

  @Override
  public void close() {
    try {
      records.close();
    } catch (IOException e) {
      throw FileErrors.of("close", uri, e);
    }
  }
}
