package osprey.connector.file.parquet.encoding;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Random;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.Encoding;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import osprey.connector.file.columnar.bytes.ByteCursor;
import osprey.functions.text.ByteSink;
import osprey.spi.value.Bytes;

/// The cases that the files of today's libraries do not reach.
class DecodersTest {
  @Test
  void runsAndGroupsOfEveryWidthComeBack() {
    Random random = new Random(12);
    for (int width = 1; width < Integer.SIZE; width++) {
      int[] values = new int[1 + random.nextInt(900)];
      for (int at = 0; at < values.length; ) {
        int end = Math.min(at + (random.nextInt(8) == 0 ? random.nextInt(60) : 1), values.length);
        Arrays.fill(values, at, end, random.nextInt() >>> (Integer.SIZE - width));
        at = end;
      }
      ByteSink encoded = new ByteSink();
      RunLengthEncoder.encode(values, values.length, width, encoded);
      ValueDecoder decoder = new RunLengthDecoder(padded(encoded.toArray()), width);
      int skipped = random.nextInt(values.length);
      long[] read = new long[values.length - skipped];
      decoder.skip(skipped);
      decoder.read(read, 0, read.length);
      assertThat(read).isEqualTo(Arrays.stream(values).skip(skipped).asLongStream().toArray());
    }
  }

  /// The numbers 0 to 7, three bits each.
  @ParameterizedTest
  @CsvSource({"053977, true", "88c6fa, false"})
  void bitPackedLevelsComeInEitherOrder(String hex, boolean highBitFirst) {
    long[] levels = new long[8];
    Decoders.levels(Encoding.BIT_PACKED, padded(HexFormat.of().parseHex(hex)), 7, 8, highBitFirst)
        .read(levels, 0, 8);
    assertThat(levels).containsExactly(0, 1, 2, 3, 4, 5, 6, 7);
  }

  @ParameterizedTest
  @CsvSource({
    "LZ4, 30616263",
    "LZ4, 000000030000000430616263",
    "BROTLI, 0b018061626303",
    "LZO, 000000030000000714616263110000"
  })
  void codecsThatWeDoNotWriteAreRead(CompressionCodec codec, String hex) throws IOException {
    byte[] page = new byte[3 + ByteCursor.PADDING];
    PageCodecs.decompress(codec, padded(HexFormat.of().parseHex(hex)), page, 3);
    assertThat(new Bytes(page, 0, 3)).hasToString("abc");
  }

  private static ByteCursor padded(byte[] bytes) {
    return new ByteCursor(Arrays.copyOf(bytes, bytes.length + ByteCursor.PADDING), 0, bytes.length);
  }
}
