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
      assertThat(expand(compress(original))).isEqualTo(original);
    }
  }

  @Test
  void expandsNumbersOfEveryWidthWithRunsAndAtAnyAlignment() {
    Random random = new Random(9);
    for (int trial = 0; trial < 200; trial++) {
      byte[] original = new byte[random.nextInt(20_000)];
      long value = 0;
      for (int at = trial % 7; at + Long.BYTES <= original.length; at += Long.BYTES) {
        value = random.nextInt(1 + trial % 3) == 0 ? random.nextLong(2L << (trial % 50)) : value;
        LittleEndian.putLong(original, at, value);
      }
      assertThat(expand(compress(original))).isEqualTo(original);
    }
  }

  @Test
  void ignoresACopyThatLiesAfterTheBlock() {
    String block = "091c61626364656667680069";
    byte[] data = Arrays.copyOf(HexFormat.of().parseHex(block + "0d08"), 64);
    ByteCursor input = new ByteCursor(data, 0, block.length() / 2);
    byte[] output = new byte[64];
    Snappy.expand(input, output, 0, Snappy.readLength(input));
    assertThat(Arrays.copyOf(output, 9)).asString().isEqualTo("abcdefghi");
  }

  @Test
  void expandsCopiesWithOffsetsOfFourBytes() {
    assertThat(expand(HexFormat.of().parseHex("050461620b02000000"))).asString().isEqualTo("ababa");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "0500610102",
        "0800610d08",
        "0500610100",
        "030061",
        "01046162",
        "02046162ff",
        "ffffffff0f00"
      })
  void refusesBlocksThatDoNotAddUp(String hex) {
    assertThatThrownBy(() -> expand(HexFormat.of().parseHex(hex)))
        .isInstanceOf(DamagedDataException.class);
  }

  private static byte[] compress(byte[] original) {
    SnappyCompressor compressor = SnappyCompressor.create();
    byte[] block = new byte[compressor.maxCompressedLength(original.length)];
    return Arrays.copyOf(
        block, compressor.compress(original, 0, original.length, block, 0, block.length));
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
