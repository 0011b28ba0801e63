package osprey.connector.file.parquet.encoding;

import io.airlift.compress.v3.Compressor;
import io.airlift.compress.v3.Decompressor;
import io.airlift.compress.v3.MalformedInputException;
import io.airlift.compress.v3.lz4.Lz4Compressor;
import io.airlift.compress.v3.lz4.Lz4Decompressor;
import io.airlift.compress.v3.lzo.LzoDecompressor;
import io.airlift.compress.v3.snappy.SnappyCompressor;
import io.airlift.compress.v3.zstd.ZstdCompressor;
import io.airlift.compress.v3.zstd.ZstdDecompressor;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.parquet.format.CompressionCodec;
import org.brotli.dec.BrotliInputStream;
import osprey.connector.file.columnar.bytes.ByteCursor;
import osprey.connector.file.columnar.bytes.DamagedDataException;
import osprey.connector.file.columnar.bytes.Snappy;
import osprey.functions.text.ByteSink;
import osprey.spi.error.OspreyException;
import osprey.spi.value.Bytes;

/// The compression of pages.
public final class PageCodecs {
  /// Appends the compressed form of some bytes to a sink. For one thread.
  public interface PageCompressor {
    void compress(byte[] data, int start, int length, ByteSink sink) throws IOException;
  }

  private PageCodecs() {}

  /// Expands what is left of `input` to exactly `length` bytes at the start of `target`. Both
  /// arrays have `ByteCursor.PADDING`.
  public static void decompress(CompressionCodec codec, ByteCursor input, byte[] target, int length)
      throws IOException {
    int produced =
        switch (codec) {
          case UNCOMPRESSED -> drain(input.stream(), target, length);
          case SNAPPY -> expandSnappy(input, target, length);
          case ZSTD -> expand(ZstdDecompressor.create(), input, target, 0, length);
          case LZ4_RAW -> expand(Lz4Decompressor.create(), input, target, 0, length);
          case GZIP -> drain(new GZIPInputStream(input.stream(), 1 << 16), target, length);
          case BROTLI -> drain(new BrotliInputStream(input.stream()), target, length);
          case LZO -> expandHadoopFrames(new LzoDecompressor(), input, target, length);
          case LZ4 -> expandLz4(input, target, length);
        };
    DamagedDataException.check(produced == length, "a page is not the size its header gives");
  }

  public static PageCompressor compressor(CompressionCodec codec) {
    return switch (codec) {
      case UNCOMPRESSED -> (data, start, length, sink) -> sink.put(data, start, start + length);
      case SNAPPY -> blocks(SnappyCompressor.create());
      case ZSTD -> blocks(ZstdCompressor.create());
      case LZ4_RAW -> blocks(Lz4Compressor.create());
      case GZIP ->
          (data, start, length, sink) -> {
            ByteArrayOutputStream compressed = new ByteArrayOutputStream();
            try (OutputStream gzip = new GZIPOutputStream(compressed, 1 << 16)) {
              gzip.write(data, start, length);
            }
            sink.put(Bytes.of(compressed.toByteArray()));
          };
      case BROTLI, LZO, LZ4 -> throw OspreyException.unsupported("writing Parquet with " + codec);
    };
  }

  private static PageCompressor blocks(Compressor compressor) {
    return (data, start, length, sink) -> {
      int room = compressor.maxCompressedLength(length);
      int offset = sink.extend(room);
      sink.truncate(offset + compressor.compress(data, start, length, sink.array(), offset, room));
    };
  }

  private static int expand(
      Decompressor decompressor, ByteCursor input, byte[] target, int offset, int length) {
    return decompressor.decompress(
        input.data(), input.position(), input.remaining(), target, offset, length);
  }

  private static int expandSnappy(ByteCursor input, byte[] target, int length) {
    int stated = Snappy.readLength(input);
    if (stated == length) {
      Snappy.expand(input, target, 0, length);
    }
    return stated;
  }

  /// Writers have meant two things by LZ4: Hadoop's frames, and a bare block.
  private static int expandLz4(ByteCursor input, byte[] target, int length) {
    ByteCursor bare =
        new ByteCursor(input.data(), input.position(), input.position() + input.remaining());
    try {
      return expandHadoopFrames(Lz4Decompressor.create(), input, target, length);
    } catch (DamagedDataException | MalformedInputException | IllegalArgumentException _) {
      return expand(Lz4Decompressor.create(), bare, target, 0, length);
    }
  }

  /// A frame is its expanded size, then blocks that each follow their compressed size.
  private static int expandHadoopFrames(
      Decompressor decompressor, ByteCursor input, byte[] target, int length) {
    int produced = 0;
    while (produced < length) {
      int frameSize = Integer.reverseBytes(input.readInt());
      DamagedDataException.check(
          frameSize > 0 && frameSize <= length - produced, "a frame is larger than its page");
      for (int frameEnd = produced + frameSize; produced < frameEnd; ) {
        ByteCursor block = input.slice(Integer.reverseBytes(input.readInt()));
        produced += expand(decompressor, block, target, produced, frameEnd - produced);
      }
    }
    return produced;
  }

  /// Returns -1 if there is more than `length`. Reading to the end checks the stream's checksum.
  private static int drain(InputStream stream, byte[] target, int length) throws IOException {
    try (stream) {
      int produced = stream.readNBytes(target, 0, length);
      return stream.read() < 0 ? produced : -1;
    }
  }
}
