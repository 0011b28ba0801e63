package osprey.connector.file.avro;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import osprey.connector.file.columnar.convert.Storing;
import osprey.functions.text.ByteSink;
import osprey.spi.connector.BatchWriter;
import osprey.spi.error.OspreyException;
import osprey.spi.type.Column;
import osprey.spi.vector.Batch;
import osprey.spi.vector.FlatVector;

/// Writes one Avro file: we encode the records, and Avro's library makes blocks of them.
final class AvroWriter implements BatchWriter {
  private final List<Column> columns;
  private final FieldWriter[] fields;
  private final DataFileWriter<Object> file = new DataFileWriter<>(new GenericDatumWriter<>());
  private final ByteSink record = new ByteSink();

  /// @param schema a record with a field for each column, in order
  AvroWriter(OutputStream output, List<Column> columns, Schema schema, CodecFactory codec) {
    Storing.checkColumnCount(schema.hasFields() ? schema.getFields().size() : 0, columns);
    this.columns = columns;
    this.fields = new FieldWriter[columns.size()];
    Arrays.setAll(
        fields, i -> new FieldWriter(columns.get(i).type(), schema.getFields().get(i).schema()));
    try {
      file.setCodec(codec).setFlushOnEveryBlock(false);
      file.create(schema, output);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void write(Batch batch) {
    FlatVector[] vectors = new FlatVector[fields.length];
    int column = 0;
    try {
      for (; column < fields.length; column++) {
        vectors[column] = fields[column].prepare(batch.column(column), batch.rowCount());
      }
      for (int row = 0; row < batch.rowCount(); row++) {
        record.clear();
        for (column = 0; column < fields.length; column++) {
          fields[column].write(vectors[column], row, record);
        }
        file.appendEncoded(ByteBuffer.wrap(record.array(), 0, record.size()));
      }
    } catch (OspreyException e) {
      throw column < fields.length ? Storing.inColumn(e, columns.get(column)) : e;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void finish() {
    try {
      file.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
