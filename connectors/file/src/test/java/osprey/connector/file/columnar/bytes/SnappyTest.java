package osprey.connector.file.columnar.bytes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.airlift.compress.v3.snappy.SnappyCompressor;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SnappyTest {
  @Test
  void expandsWhatTheLibraryCompresses() {
    Random random = new Random(8);
    SnappyCompressor compressor = SnappyCompressor.create();
    for (int trial = 0; trial < 300; trial++) {
      byte[] original = new byte[random.nextInt(1 << random.nextInt(1, 18))];
      random.nextBytes(original);
      for (int at = 1;
          at < original.length;
          at += random.nextInt(1 << random.nextInt(trial % 17 + 1))) {
        int offset = 1 + random.nextInt(Math.min(at, 1 << random.nextInt(17)));
        for (int end = Math.min(at + 1 + random.nextInt(90), original.length); at < end; at++) {
          original[at] = original[at - offset];
        }
      }
      byte[] compressed = new byte[compressor.maxCompressedLength(original.length)];
      int length =
          compressor.compress(original, 0, original.length, compressed, 0, compressed.length);
      assertThat(expand(Arrays.copyOf(compressed, length))).isEqualTo(original);
    }
  }

  @Test
  void expandsCopiesWithOffsetsOfFourBytes() {
    assertThat(expand(HexFormat.of().parseHex("050461620b02000000"))).asString().isEqualTo("ababa");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"0500610102", "0500610100", "030061", "01046162", "02046162ff", "ffffffff0f00"})
  void refusesBlocksThatDoNotAddUp(String hex) {
    assertThatThrownBy(() -> expand(HexFormat.of().parseHex(hex)))
        .isInstanceOf(DamagedDataException.class);
  }

  private static byte[] expand(byte[] block) {
    ByteCursor input =
        new ByteCursor(Arrays.copyOf(block, block.length + ByteCursor.PADDING), 0, block.length);
    int length = Snappy.readLength(input);
    byte[] output = new byte[1 + length + ByteCursor.PADDING];
    Snappy.expand(input, output, 1, length);
    return Arrays.copyOfRange(output, 1, 1 + length);
  }
}
