package osprey.connector.file.sequence;

import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.io.BytesWritable;
import osprey.connector.file.avro.AvroFormat;
import osprey.connector.file.format.FileFormat;
import osprey.connector.file.format.FileScan;
import osprey.connector.file.format.ReadRequest;
import osprey.connector.file.io.DataFile;
import osprey.connector.file.io.FileStore;
import osprey.spi.session.SessionContext;
import osprey.spi.type.Column;
import osprey.spi.value.Bytes;

/// SequenceFiles whose values each hold one Avro record, without its schema.
///
/// @param avro has the records' schema
public record AvroSequenceFormat(AvroFormat avro) implements FileFormat {
  @Override
  public FileScan scan(DataFile file, ReadRequest request) {
    return new SequenceScan(
        file,
        request,
        "",
        (cursor, firstRow, badRows) -> {
          BytesWritable value = cursor.value(BytesWritable.class);
          Stream<Bytes> records =
              Stream.generate(cursor::next)
                  .takeWhile(more -> more)
                  .map(_ -> Bytes.of(value.copyBytes()))
                  .onClose(cursor::close);
          return avro.readBare(file, records, () -> firstRow.getAsLong() - 1, request, badRows);
        });
  }

  @Override
  public List<Column> inferColumns(List<DataFile> files, FileStore store, SessionContext session) {
    return avro.bareColumns();
  }
}
