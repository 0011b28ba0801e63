package osprey.connector.file.orc;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import org.apache.orc.CompressionKind;
import osprey.connector.file.columnar.ColumnarFile;
import osprey.connector.file.columnar.ColumnarFormat;
import osprey.connector.file.columnar.ReadRules;
import osprey.connector.file.columnar.bytes.ReaderMemory;
import osprey.connector.file.columnar.schema.Matching;
import osprey.connector.file.format.Options;
import osprey.connector.file.io.FileInput;
import osprey.spi.connector.BatchWriter;
import osprey.spi.session.SessionContext;
import osprey.spi.type.Column;

/// ORC files. orc-core decodes and encodes their streams.
public final class OrcFormat extends ColumnarFormat {
  private static final Map<String, CompressionKind> CODECS =
      Map.of(
          "zlib", CompressionKind.ZLIB,
          "snappy", CompressionKind.SNAPPY,
          "lz4", CompressionKind.LZ4,
          "lzo", CompressionKind.LZO,
          "zstd", CompressionKind.ZSTD,
          "none", CompressionKind.NONE,
          "uncompressed", CompressionKind.NONE);

  private final CompressionKind compression;
  private final boolean transactional;

  private OrcFormat(ReadRules rules, CompressionKind compression, boolean transactional) {
    super(transactional ? "transactional orc" : "orc", rules);
    this.compression = compression;
    this.transactional = transactional;
  }

  /// The format of an external table.
  public static OrcFormat of(Options options) {
    options.ignore("vectorize");
    return new OrcFormat(
        ReadRules.of(options),
        options.choice("compression_codec", CODECS, CompressionKind.ZLIB),
        false);
  }

  public static OrcFormat forHive() {
    return new OrcFormat(ReadRules.ofHive(Matching.NAME_OR_RENAMED), CompressionKind.ZLIB, false);
  }

  /// Files of Hive's transactional tables. They show the fields of their struct `row`, and then
  /// `$operation`, `$originalTransaction`, `$bucket`, `$rowId` and `$currentTransaction`.
  public static OrcFormat forHiveAcid() {
    return new OrcFormat(ReadRules.ofHive(Matching.NAME_OR_RENAMED), CompressionKind.ZLIB, true);
  }

  @Override
  public String fileSuffix() {
    return ".orc";
  }

  @Override
  public BatchWriter writer(OutputStream output, List<Column> columns, SessionContext session) {
    return new OrcWriter(output, columns, compression);
  }

  @Override
  protected ColumnarFile readFooter(FileInput input, ReaderMemory memory) throws IOException {
    return OrcFooter.read(input, memory, transactional);
  }
}
