package osprey.connector.file.text;

import java.util.List;
import java.util.function.Supplier;
import osprey.connector.file.format.FileFormat;
import osprey.connector.file.format.FileScan;
import osprey.connector.file.format.Options;
import osprey.connector.file.format.ReadRequest;
import osprey.connector.file.io.DataFile;
import osprey.connector.file.records.Cutter;
import osprey.connector.file.records.Layout;
import osprey.connector.file.records.LineEnd;
import osprey.connector.file.records.RecordDecoder;
import osprey.connector.file.records.RecordScan;
import osprey.connector.file.records.RecordSyntax;
import osprey.connector.file.records.Records;
import osprey.connector.file.records.TextStorage;
import osprey.connector.file.records.WholeRecords;
import osprey.spi.connector.Statistics;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.type.Column;

/// The option FILE_AS_ROW: each file, without its last line end, is one value.
public record FileAsRowFormat(TextStorage storage) implements FileFormat {
  public static FileAsRowFormat of(Options options, List<Column> columns) {
    if (columns.size() != 1) {
      throw new OspreyException(
          SqlState.INVALID_TABLE_DEFINITION, "FILE_AS_ROW needs a table of one column");
    }
    return new FileAsRowFormat(TextStorage.of(options));
  }

  @Override
  public FileScan scan(DataFile file, ReadRequest request) {
    Supplier<RecordDecoder> decoder =
        () ->
            new WholeRecords(
                FileAsRowFormat::index, request.columns().getFirst().type(), request.session());
    return new RecordScan(
        file,
        request,
        storage,
        head -> new Layout(head.start(), RecordSyntax.ofLines(LineEnd.LF), Cutter::whole, decoder));
  }

  @Override
  public Statistics statistics(DataFile file, ReadRequest request) {
    return Statistics.ofRows(1);
  }

  private static int index(byte[] data, int from, int to, Records records) {
    records.add(from, data[to - 1] == '\n' ? LineEnd.dataEnd(data, from, to - 1) : to);
    return to;
  }
}
