package osprey.connector.file.text;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import osprey.connector.file.format.FileFormat;
import osprey.connector.file.format.FileScan;
import osprey.connector.file.format.ReadRequest;
import osprey.connector.file.io.DataFile;
import osprey.connector.file.records.Cutter;
import osprey.connector.file.records.FieldSlices;
import osprey.connector.file.records.Layout;
import osprey.connector.file.records.LineEnd;
import osprey.connector.file.records.RecordDecoder;
import osprey.connector.file.records.RecordScan;
import osprey.connector.file.records.RecordSyntax;
import osprey.connector.file.records.Records;
import osprey.connector.file.records.TextStorage;
import osprey.spi.connector.Statistics;
import osprey.spi.value.Bytes;
import osprey.spi.vector.Selection;
import osprey.spi.vector.Vector;

/// Lines cut at a delimiter, for a caller with its own rules for values: every column is the bytes
/// of its field, whatever its type. Absent fields are NULL and extra ones are ignored. An empty
/// line is a row, and lines end as Hadoop's do.
///
/// @param delimiter a byte from 0 to 255, or -1 if a line is one field
public record RawFieldsFormat(int delimiter, int headerLines, int footerLines)
    implements FileFormat {
  private static final RecordSyntax SYNTAX = RecordSyntax.ofLines(LineEnd.ANY);

  @Override
  public FileScan scan(DataFile file, ReadRequest request) {
    Supplier<Cutter> cutter =
        footerLines == 0 ? null : () -> Cutter.withoutFooter(LineEnd.ANY, footerLines);
    return new RecordScan(
        file,
        request,
        TextStorage.PLAIN,
        head -> new Layout(head.skipLines(headerLines, LineEnd.ANY), SYNTAX, cutter, Decoder::new));
  }

  @Override
  public Statistics statistics(DataFile file, ReadRequest request) {
    return RecordScan.estimate(file, request.store(), TextStorage.PLAIN);
  }

  private final class Decoder implements RecordDecoder {
    private final FieldIndex index =
        new FieldIndex(
            SYNTAX, delimiter == -1 ? Bytes.EMPTY : Bytes.of(new byte[] {(byte) delimiter}));
    private final Map<Integer, FieldSlices> columns = new HashMap<>();
    private byte[] data = new byte[0];

    @Override
    public int index(byte[] text, int from, int to, Records records) {
      data = text;
      int next = index.build(text, from, to);
      for (int row = 0; row < index.rowCount(); row++) {
        records.add(index.start(row), index.terminator(row));
      }
      return next;
    }

    @Override
    public Vector read(int column, Selection rows, Failures failures) {
      FieldSlices slices = columns.computeIfAbsent(column, _ -> new FieldSlices());
      slices.reset(rows.count());
      int[] separators = index.separators();
      for (int i = 0; i < rows.count(); i++) {
        int row = rows.rows()[i];
        int fieldsAfter = index.fieldCount(row) - column - 1;
        if (fieldsAfter < 0) {
          slices.setNull(i);
        } else {
          int before = index.firstSeparator(row) + column;
          slices.starts()[i] = separators[before] + 1;
          slices.ends()[i] =
              fieldsAfter > 0
                  ? separators[before + 1]
                  : LineEnd.dataEnd(data, separators[before] + 1, separators[before + 1]);
        }
      }
      return slices.view(data);
    }
  }
}
