package osprey.functions.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HexFormat;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;
import osprey.functions.Samples;
import osprey.functions.codec.DefaultSession;
import osprey.spi.type.Type;
import osprey.spi.value.Bytes;

/// The routines on bytes agree with the JDK's on strings.
class TextPropertiesTest {
  private final Random random = new Random(1);

  @Test
  void like() {
    for (int round = 0; round < 20_000; round++) {
      String pattern = spell("aabé%%_", 6);
      String text = spell("aabé", round % 2 == 0 ? 5 : 90);

      assertThat(LikePattern.of(Bytes.of(pattern)).matches(embedded(text), new DefaultSession()))
          .as("%s like %s", text, pattern)
          .isEqualTo(text.matches(pattern.replace("%", ".*").replace('_', '.')));
    }
  }

  @Test
  void searchForALongNeedle() {
    for (int round = 0; round < 2000; round++) {
      String text = spell("a".repeat(60) + "b", 2000);
      String needle = "a".repeat(ByteSearch.SHORT_NEEDLE) + spell("a".repeat(9) + "b", 30);
      assertThat(ByteSearch.indexOf(embedded(text), embedded(needle), 0))
          .as("%s in %s", needle, text)
          .isEqualTo(text.indexOf(needle));
    }
  }

  @Test
  void searchLengthAndCase() {
    for (int round = 0; round < 5000; round++) {
      String text = spell("aaabzAZ@[`{", 150);
      String needle = spell("aab", 4);
      String wide = spell("aé€", 30);

      assertThat(ByteSearch.indexOf(embedded(text), Bytes.of(needle), 0))
          .isEqualTo(text.indexOf(needle));
      assertThat(LetterCase.upper(embedded(text + "é"), new ByteSink()))
          .hasToString(text.toUpperCase(Locale.ROOT) + "é");
      assertThat(Utf8.length(embedded(wide))).isEqualTo(wide.length());
    }
  }

  @Test
  void validation() {
    byte[] alphabet = HexFormat.of().parseHex("41414141808f909fa0bfc0c2dfe0edeff0f4f5");
    for (int round = 0; round < 50_000; round++) {
      ByteSink text = new ByteSink().put(spell("a", 9));
      random.ints(random.nextInt(5), 0, alphabet.length).forEach(i -> text.put(alphabet[i]));
      boolean valid = Bytes.of(text.toString()).equals(text.view());

      assertThat(
              Samples.outcome(
                  Type.TEXT,
                  () -> {
                    Utf8.validate(text.array(), 0, text.size());
                    return null;
                  }))
          .isEqualTo(valid ? "NULL" : "error 22021");
    }
  }

  /// With bytes on both sides that would match.
  private Bytes embedded(String text) {
    return Bytes.of("ab" + text + "ab".repeat(random.nextInt(50)))
        .slice(2, 2 + Bytes.of(text).length());
  }

  private String spell(String alphabet, int maxLength) {
    StringBuilder text = new StringBuilder();
    random
        .ints(random.nextInt(maxLength + 1), 0, alphabet.length())
        .forEach(i -> text.append(alphabet.charAt(i)));
    return text.toString();
  }
}
