package osprey.connector.file.sequence;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntConsumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.SequenceFile.CompressionType;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.compress.BZip2Codec;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.DefaultCodec;
import org.apache.hadoop.io.compress.GzipCodec;
import org.apache.hadoop.io.compress.Lz4Codec;
import org.apache.hadoop.io.compress.SnappyCodec;
import org.apache.hadoop.util.ReflectionUtils;
import osprey.connector.file.format.Options;
import osprey.connector.file.io.Compression;
import osprey.spi.connector.BatchWriter;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.vector.Batch;

/// How SequenceFiles are written.
record SequenceOutput(Compression compression, CompressionType type) {
  private static final Map<Compression, Class<? extends CompressionCodec>> CODECS =
      Map.of(
          Compression.NONE, DefaultCodec.class,
          Compression.DEFLATE, DefaultCodec.class,
          Compression.GZIP, GzipCodec.class,
          Compression.BZIP2, BZip2Codec.class,
          Compression.SNAPPY, SnappyCodec.class,
          Compression.LZ4, Lz4Codec.class);

  /// Reads the options COMPRESSION_CODEC and COMPRESSION_TYPE.
  static SequenceOutput of(Options options) {
    Map<String, Compression> names = new HashMap<>(Compression.byName());
    names.values().retainAll(CODECS.keySet());
    Compression compression = options.choice("compression_codec", names, Compression.NONE);
    CompressionType type =
        options.choice(
            "compression_type",
            Map.of("record", CompressionType.RECORD, "block", CompressionType.BLOCK),
            CompressionType.RECORD);
    return new SequenceOutput(
        compression, compression == Compression.NONE ? CompressionType.NONE : type);
  }

  /// @param rows given a batch, gives what loads one of its rows into `key` and `value`
  BatchWriter writer(
      OutputStream output, Writable key, Writable value, Function<Batch, IntConsumer> rows) {
    Configuration configuration = new Configuration(false);
    SequenceFile.Writer file;
    try {
      file =
          SequenceFile.createWriter(
              configuration,
              SequenceFile.Writer.stream(new FSDataOutputStream(output, null)),
              SequenceFile.Writer.keyClass(key.getClass()),
              SequenceFile.Writer.valueClass(value.getClass()),
              SequenceFile.Writer.compression(
                  type,
                  ReflectionUtils.newInstance(
                      requireNonNull(CODECS.get(compression)), configuration)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return new BatchWriter() {
      @Override
      public void write(Batch batch) {
        IntConsumer loader = rows.apply(batch);
        for (int row = 0; row < batch.rowCount(); row++) {
          loader.accept(row);
          try {
            file.append(key, value);
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          } catch (NullPointerException e) {
            throw new OspreyException(
                SqlState.NULL_VALUE_NOT_ALLOWED,
                value.getClass().getName() + " cannot write a NULL",
                e);
          }
        }
      }

      @Override
      public void finish() {
        try {
          file.close();
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
      }
    };
  }
}
