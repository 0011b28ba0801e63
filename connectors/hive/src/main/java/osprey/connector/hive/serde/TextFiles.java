package osprey.connector.hive.serde;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.jspecify.annotations.Nullable;
import osprey.connector.file.format.FileFormat;
import osprey.connector.file.format.FileScan;
import osprey.connector.file.format.ReadRequest;
import osprey.connector.file.io.DataFile;
import osprey.connector.file.scan.WrappedScan;
import osprey.connector.file.text.RawFieldsFormat;
import osprey.connector.hive.metastore.HiveColumn;
import osprey.connector.hive.metastore.Layout;
import osprey.spi.connector.BatchReader;
import osprey.spi.connector.Statistics;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.type.Column;
import osprey.spi.type.Type;
import osprey.spi.value.Bytes;
import osprey.spi.vector.BytesVector;
import osprey.spi.vector.ConstantVector;
import osprey.spi.vector.Selection;
import osprey.spi.vector.Vector;

/// The files of a table `STORED AS TEXTFILE`. The file connector finds their lines. It also finds
/// the fields where a single byte delimits them; any other line goes whole to the table's SerDe.
public final class TextFiles implements FileFormat {
  static final String HEADER_LINES = "skip.header.line.count";
  static final String FOOTER_LINES = "skip.footer.line.count";

  private static final String DELIMITED_SERDE =
      "org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe";
  private static final int WHOLE_LINE = -1;

  private final SerDes serDes;
  private final Layout layout;
  private final List<HiveColumn> tableColumns;
  private final boolean splitsFields;
  private final FileFormat raw;

  public TextFiles(SerDes serDes, Layout layout, List<HiveColumn> tableColumns) {
    this.serDes = serDes;
    this.layout = layout;
    this.tableColumns = tableColumns;
    splitsFields = isPlainlyDelimited() && hasTableTypes();
    raw =
        new RawFieldsFormat(
            splitsFields ? delimiter() : WHOLE_LINE,
            lineCount(HEADER_LINES),
            lineCount(FOOTER_LINES));
  }

  private boolean isPlainlyDelimited() {
    return layout.serDe().equals(DELIMITED_SERDE)
        && !layout.properties().containsKey("escape.delim")
        && !layout.isOn("serialization.last.column.takes.rest")
        && layout
            .properties()
            .getOrDefault("serialization.encoding", "UTF-8")
            .equalsIgnoreCase("UTF-8");
  }

  /// A partition keeps the types that the table had when it was added.
  private boolean hasTableTypes() {
    return IntStream.range(0, Math.min(layout.columns().size(), tableColumns.size()))
        .allMatch(
            column -> layout.columns().get(column).type().equals(tableColumns.get(column).type()));
  }

  /// Hive takes a number as the byte's value, and of anything else the first character.
  private int delimiter() {
    String text =
        layout
            .properties()
            .getOrDefault(
                "field.delim", layout.properties().getOrDefault("serialization.format", ""));
    try {
      return text.isEmpty() ? 1 : Byte.toUnsignedInt(Byte.parseByte(text));
    } catch (NumberFormatException notANumber) {
      return text.charAt(0) & 0xff;
    }
  }

  private int lineCount(String property) {
    String count = layout.properties().getOrDefault(property, "0");
    if (!count.matches("\\d{1,9}")) {
      throw new OspreyException(
          SqlState.INVALID_TABLE_DEFINITION,
          "Hive table property %s is \"%s\", not a number of lines".formatted(property, count));
    }
    return Integer.parseInt(count);
  }

  @Override
  public Statistics statistics(DataFile file, ReadRequest request) {
    return new Statistics(raw.statistics(file, linesOf(request)).rowCount(), Map.of());
  }

  @Override
  public FileScan scan(DataFile file, ReadRequest request) {
    if (splitsFields) {
      return new WrappedScan(
          raw.scan(file, request), (fields, _) -> new Fields(file, fields, request));
    }
    return new WrappedScan(
        raw.scan(file, linesOf(request)),
        (lines, _) ->
            new SerDeReader(
                file.uri(),
                serDes.create(layout, request.store().hadoopConfiguration()),
                tableColumns,
                request,
                () -> new Lines(lines)));
  }

  private static ReadRequest linesOf(ReadRequest request) {
    return ReadRequest.ofAll(
        request.store(), List.of(new Column("line", Type.BYTEA)), request.session());
  }

  private final class Fields implements BatchReader {
    private final DataFile file;
    private final BatchReader fields;
    private final ReadRequest request;
    private final Map<Integer, TextField> decoders = new HashMap<>();

    Fields(DataFile file, BatchReader fields, ReadRequest request) {
      this.file = file;
      this.fields = fields;
      this.request = request;
    }

    @Override
    public int advance() {
      return fields.advance();
    }

    @Override
    public Vector read(int column, Selection rows) {
      if (column >= layout.columns().size()) {
        return ConstantVector.of(request.columns().get(column).type(), null);
      }
      TextField decoder =
          decoders.computeIfAbsent(column, _ -> new TextField(layout, column, request));
      return ForeignCode.call(
          file.uri(),
          request,
          () -> decoder.decode((BytesVector) fields.read(column, rows), rows.count()));
    }

    @Override
    public void close() {
      fields.close();
    }
  }

  private static final class Lines implements Records {
    private final BatchReader reader;
    private final Text line = new Text();
    private @Nullable BytesVector batch;
    private int rowCount;
    private int row;

    Lines(BatchReader reader) {
      this.reader = reader;
    }

    @Override
    public @Nullable Writable next() {
      if (row == rowCount) {
        row = 0;
        rowCount = reader.advance();
        batch = rowCount == 0 ? null : (BytesVector) reader.read(0, Selection.all(rowCount));
      }
      if (batch == null) {
        return null;
      }
      Bytes bytes = batch.view(row++);
      line.set(bytes.data(), bytes.start(), bytes.length());
      return line;
    }

    @Override
    public void close() {
      reader.close();
    }
  }
}
