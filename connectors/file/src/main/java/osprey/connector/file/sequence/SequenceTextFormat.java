package osprey.connector.file.sequence;

import java.io.OutputStream;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.io.BinaryComparable;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.Text;
import osprey.connector.file.format.FileFormat;
import osprey.connector.file.format.FileScan;
import osprey.connector.file.format.Options;
import osprey.connector.file.format.ReadRequest;
import osprey.connector.file.io.DataFile;
import osprey.connector.file.text.DelimitedEncoder;
import osprey.connector.file.text.TextFormat;
import osprey.spi.connector.BatchWriter;
import osprey.spi.error.OspreyException;
import osprey.spi.session.SessionContext;
import osprey.spi.type.Column;
import osprey.spi.vector.BytesVector;

/// SequenceFiles whose values are lines of delimited text. Keys are ignored, and written empty.
public final class SequenceTextFormat implements FileFormat {
  private final TextFormat lines;
  private final SequenceOutput output;

  public SequenceTextFormat(TextFormat lines, Options options) {
    if (Stream.of("header", "skip_header_count", "encoding", "newline").anyMatch(options::has)) {
      throw OspreyException.unsupported(
          "HEADER, SKIP_HEADER_COUNT, ENCODING or NEWLINE for a SequenceFile");
    }
    this.lines = lines;
    this.output = SequenceOutput.of(options);
  }

  @Override
  public FileScan scan(DataFile file, ReadRequest request) {
    return SequenceScan.ofLines(
        file,
        request,
        "",
        lines,
        cursor -> {
          BinaryComparable line = cursor.value(BinaryComparable.class);
          return out -> out.put(line.getBytes(), 0, line.getLength());
        });
  }

  @Override
  public BatchWriter writer(OutputStream stream, List<Column> columns, SessionContext session) {
    DelimitedEncoder encoder = lines.encoder(columns, session);
    Text value = new Text();
    return output.writer(
        stream,
        new BytesWritable(),
        value,
        batch -> {
          BytesVector text = encoder.encode(batch);
          return row ->
              value.set(text.data(), text.starts()[row], text.ends()[row] - text.starts()[row] - 1);
        });
  }
}
