package osprey.functions.codec;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import osprey.spi.error.OspreyException;
import osprey.spi.type.Storage;
import osprey.spi.type.Type;
import osprey.spi.value.Bytes;
import osprey.spi.vector.BytesBuilder;
import osprey.spi.vector.VectorBuilder;

/// The paths that read eight characters at once agree with the general ones, which a leading space
/// selects.
class WordParsingTest {
  private final Random random = new Random(1);

  @Test
  void numbers() {
    for (Type type : List.of(Type.INT2, Type.INT8, Type.FLOAT8, Type.NUMERIC, Type.numeric(5, 2))) {
      for (int round = 0; round < 4000; round++) {
        String first = List.of("7", "1.5", "-2.25").get(round % 3);
        assertAgree(
            type,
            type.storage() == Storage.LONG ? "7" : first,
            spell("0123456789012345678901234..-/:é", random.nextInt(19)));
      }
    }
  }

  @Test
  void numbersOfTwoWords() {
    for (Type type : List.of(Type.FLOAT8, Type.NUMERIC, Type.numeric(12, 2))) {
      for (int round = 0; round < 3000; round++) {
        String whole = (round % 2 == 0 ? "" : "-") + spell("0123456789", random.nextInt(18));
        String fraction = List.of("", ".", ".5", ".25", ".1234567").get(round % 5);
        assertAgree(type, List.of("7", "1.5", "-2.25").get(round % 3), whole + fraction);
      }
    }
  }

  @Test
  void dates() {
    for (int round = 0; round < 10_000; round++) {
      assertAgree(
          Type.DATE,
          "2000-01-01",
          "%04d-%02d-%02d"
              .formatted(1850 + random.nextInt(300), random.nextInt(13), random.nextInt(33)));
    }
  }

  private String spell(String alphabet, int length) {
    return random
        .ints(length, 0, alphabet.length())
        .mapToObj(at -> alphabet.substring(at, at + 1))
        .collect(Collectors.joining());
  }

  private static void assertAgree(Type type, String first, String text) {
    Codec codec = Codecs.of(type);
    BytesBuilder column = new BytesBuilder();
    Stream.of("-9.9.9.9.9", first, text).map(Bytes::of).forEach(column::appendBytes);
    VectorBuilder out = VectorBuilder.of(type);

    assertThat(
            outcome(
                () -> {
                  codec.parse(column.build(), 1, 3, out);
                  return codec.print(requireNonNull(out.build().get(1)));
                }))
        .as("%s as %s", text, type)
        .isEqualTo(outcome(() -> codec.print(codec.parse("         " + text))));
  }

  private static String outcome(Supplier<String> parse) {
    try {
      return parse.get();
    } catch (OspreyException e) {
      return e.state().code();
    }
  }
}
