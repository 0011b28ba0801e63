package osprey.connector.file.parquet.write;

import java.util.Locale;
import java.util.Map;
import org.apache.parquet.format.CompressionCodec;
import osprey.connector.file.format.Options;

/// How a Parquet file is laid out. Sizes are in bytes.
///
/// @param rowGroupSize after compression
/// @param version2 whether data pages have the second version's headers
public record WriteOptions(
    CompressionCodec codec,
    long rowGroupSize,
    int pageSize,
    int dictionaryPageSize,
    boolean dictionaries,
    boolean version2) {
  private static final Map<String, CompressionCodec> CODECS =
      Map.of(
          "snappy", CompressionCodec.SNAPPY,
          "gzip", CompressionCodec.GZIP,
          "zstd", CompressionCodec.ZSTD,
          "lz4_raw", CompressionCodec.LZ4_RAW,
          "uncompressed", CompressionCodec.UNCOMPRESSED,
          "none", CompressionCodec.UNCOMPRESSED,
          "org.apache.hadoop.io.compress.snappycodec", CompressionCodec.SNAPPY,
          "org.apache.hadoop.io.compress.gzipcodec", CompressionCodec.GZIP);

  private static final int MEBIBYTE = 1 << 20;
  private static final int LARGEST_SIZE = 512 * MEBIBYTE;

  public static WriteOptions of(Options options) {
    return new WriteOptions(
        options.choice("compression_codec", CODECS, CompressionCodec.SNAPPY),
        options.number("rowgroup_size", 8L * MEBIBYTE, 1, 2L * LARGEST_SIZE),
        (int) options.number("page_size", MEBIBYTE, 1, LARGEST_SIZE),
        (int) options.number("dictionary_page_size", MEBIBYTE, 1, LARGEST_SIZE),
        options.flag("enable_dictionary", true),
        options.choice("parquet_version", Map.of("v1", false, "v2", true), false));
  }

  public String fileSuffix() {
    return switch (codec) {
      case UNCOMPRESSED -> ".parquet";
      case GZIP -> ".gz.parquet";
      default -> "." + codec.name().toLowerCase(Locale.ROOT).replace("_", "") + ".parquet";
    };
  }
}
