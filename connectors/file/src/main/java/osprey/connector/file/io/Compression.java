package osprey.connector.file.io;

import io.airlift.compress.v3.lz4.Lz4HadoopStreams;
import io.airlift.compress.v3.lzo.LzopHadoopStreams;
import io.airlift.compress.v3.snappy.SnappyHadoopStreams;
import io.airlift.compress.v3.zstd.ZstdInputStream;
import io.airlift.compress.v3.zstd.ZstdOutputStream;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.InflaterInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZInputStream;
import org.tukaani.xz.XZOutputStream;

/// The codecs of whole files, with the suffixes and framing that Hadoop gives them.
public enum Compression {
  NONE("", "uncompressed", "none"),
  GZIP(".gz", "gzip", "org.apache.hadoop.io.compress.GzipCodec"),
  BZIP2(".bz2", "bzip2", "org.apache.hadoop.io.compress.BZip2Codec"),
  DEFLATE(
      ".deflate",
      "default",
      "deflate",
      "org.apache.hadoop.io.compress.DefaultCodec",
      "org.apache.hadoop.io.compress.DeflateCodec"),
  SNAPPY(".snappy", "snappy", "org.apache.hadoop.io.compress.SnappyCodec"),
  LZ4(".lz4", "lz4", "org.apache.hadoop.io.compress.Lz4Codec"),
  LZO(".lzo", "lzo", "com.hadoop.compression.lzo.LzopCodec"),
  ZSTD(".zst", "zstd", "org.apache.hadoop.io.compress.ZStandardCodec"),
  XZ(".xz", "xz");

  private static final int BUFFER_BYTES = 64 * 1024;

  private static final Map<String, Compression> BY_NAME = indexNames();

  private final String suffix;
  private final String names;

  Compression(String suffix, String... names) {
    this.suffix = suffix;
    this.names = String.join(" ", names);
  }

  public static Compression ofFile(String name) {
    String lowerCase = name.toLowerCase(Locale.ROOT);
    return Stream.of(values())
        .filter(codec -> codec != NONE && lowerCase.endsWith(codec.suffix))
        .findFirst()
        .orElse(NONE);
  }

  /// By each lower-case spelling of the option COMPRESSION_CODEC.
  public static Map<String, Compression> byName() {
    return BY_NAME;
  }

  private static Map<String, Compression> indexNames() {
    Map<String, Compression> codecs = new HashMap<>();
    for (Compression codec : values()) {
      Stream.of(codec.names.toLowerCase(Locale.ROOT).split(" "))
          .forEach(name -> codecs.put(name, codec));
    }
    return Map.copyOf(codecs);
  }

  public String suffix() {
    return suffix;
  }

  /// Reads on through concatenated members.
  public InputStream decompress(InputStream input) throws IOException {
    return switch (this) {
      case NONE -> input;
      case GZIP -> new GZIPInputStream(input, BUFFER_BYTES);
      case BZIP2 -> new BZip2CompressorInputStream(buffered(input), true);
      case DEFLATE -> new InflaterInputStream(buffered(input));
      case SNAPPY -> new SnappyHadoopStreams().createInputStream(buffered(input));
      case LZ4 -> new Lz4HadoopStreams().createInputStream(buffered(input));
      case LZO -> new LzopHadoopStreams().createInputStream(buffered(input));
      case ZSTD -> new ZstdInputStream(buffered(input));
      case XZ -> new XZInputStream(buffered(input));
    };
  }

  public OutputStream compress(OutputStream output) throws IOException {
    return switch (this) {
      case NONE -> output;
      case GZIP -> new GZIPOutputStream(output, BUFFER_BYTES);
      case BZIP2 -> new BZip2CompressorOutputStream(output);
      case DEFLATE -> new DeflaterOutputStream(output);
      case SNAPPY -> new SnappyHadoopStreams().createOutputStream(output);
      case LZ4 -> new Lz4HadoopStreams().createOutputStream(output);
      case LZO -> new LzopHadoopStreams().createOutputStream(output);
      case ZSTD -> new ZstdOutputStream(output);
      case XZ -> new XZOutputStream(output, new LZMA2Options());
    };
  }

  private static InputStream buffered(InputStream input) {
    return new BufferedInputStream(input, BUFFER_BYTES);
  }
}
