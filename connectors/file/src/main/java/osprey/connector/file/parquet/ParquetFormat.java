package osprey.connector.file.parquet;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import osprey.connector.file.columnar.ColumnarFile;
import osprey.connector.file.columnar.ColumnarFormat;
import osprey.connector.file.columnar.ReadRules;
import osprey.connector.file.columnar.bytes.ReaderMemory;
import osprey.connector.file.columnar.convert.NestedText;
import osprey.connector.file.columnar.schema.Matching;
import osprey.connector.file.format.Options;
import osprey.connector.file.io.FileInput;
import osprey.connector.file.parquet.read.ParquetFile;
import osprey.connector.file.parquet.write.ParquetWriter;
import osprey.connector.file.parquet.write.Schemas;
import osprey.connector.file.parquet.write.WriteOptions;
import osprey.spi.connector.BatchWriter;
import osprey.spi.session.SessionContext;
import osprey.spi.type.Column;

/// Parquet files.
public final class ParquetFormat extends ColumnarFormat {
  private static final WriteOptions DEFAULTS = WriteOptions.of(new Options(Map.of()));

  private final WriteOptions writeOptions;
  private final @Nullable String schema;
  private final boolean exact;

  private ParquetFormat(
      ReadRules rules, WriteOptions writeOptions, @Nullable String schema, boolean exact) {
    super("parquet", rules);
    this.writeOptions = writeOptions;
    this.schema = schema;
    this.exact = exact;
  }

  /// The format of an external table.
  public static ParquetFormat of(Options options) {
    return of(options, null);
  }

  /// @param schema of the files that are written, in Parquet's notation; null to follow the columns
  public static ParquetFormat of(Options options, @Nullable String schema) {
    return new ParquetFormat(ReadRules.of(options), WriteOptions.of(options), schema, false);
  }

  public static ParquetFormat forHive(boolean byPosition) {
    return new ParquetFormat(
        ReadRules.ofHive(byPosition ? Matching.POSITION : Matching.NAME_OR_NULL),
        DEFAULTS,
        null,
        false);
  }

  /// The format of ordinary tables, which gives back every value of every type as it was written.
  public static ParquetFormat lossless() {
    return new ParquetFormat(
        new ReadRules(Matching.EXACT_NAME, NestedText.JSON, false), DEFAULTS, null, true);
  }

  @Override
  public String fileSuffix() {
    return writeOptions.fileSuffix();
  }

  @Override
  public BatchWriter writer(OutputStream output, List<Column> columns, SessionContext session) {
    return new ParquetWriter(
        output,
        columns,
        schema == null ? Schemas.of(columns, exact) : Schemas.parse(schema),
        writeOptions,
        exact);
  }

  @Override
  protected ColumnarFile readFooter(FileInput input, ReaderMemory memory) throws IOException {
    return ParquetFile.read(input, memory);
  }
}
