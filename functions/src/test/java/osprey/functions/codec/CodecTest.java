package osprey.functions.codec;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import osprey.functions.Samples;
import osprey.functions.text.ByteSink;
import osprey.spi.type.Kind;
import osprey.spi.type.Type;
import osprey.spi.value.Bytes;
import osprey.spi.value.Numeric;
import osprey.spi.vector.DecimalVector;

class CodecTest {
  private static final List<Type> TYPES =
      Stream.concat(
              Stream.of(Kind.values()).filter(kind -> kind != Kind.ARRAY).map(Type::of),
              Stream.of(Type.TEXT.array(), Type.NUMERIC.array()))
          .filter(type -> !Samples.of(type).isEmpty())
          .toList();

  private final Random random = new Random(1);

  @Test
  void textAndBinaryFormsGiveTheValueBack() {
    for (Type type : TYPES) {
      Codec codec = Codecs.of(type);
      for (Object value : Samples.of(type)) {
        String text = codec.print(value);
        assertThat(codec.parse(text)).as("%s %s", type, text).isEqualTo(value);
        assertThat(codec.print(codec.receive(send(codec, value)))).as("%s", type).isEqualTo(text);
      }
    }
  }

  @Test
  void binaryFormsArePostgresOwn() {
    assertBinary(Type.NUMERIC, "-12345.678", "0003000140000003000109291a7c");
    assertBinary(Type.NUMERIC, "0.00001", "0001fffe0000000503e8");
    assertBinary(Type.DATE, "1999-12-31", "ffffffff");
    assertBinary(Type.TIMESTAMP, "2000-01-01 00:00:01", "00000000000f4240");
    assertBinary(Type.INTERVAL, "1 mon 2 days 00:00:00.000003", "00000000000000030000000200000001");
    assertBinary(
        Type.INT2.array(),
        "{7,NULL}",
        "0000000100000001000000150000000200000001000000020007ffffffff");
  }

  @Test
  void decimalVectorsAreWrittenAsBoxedValuesAre() {
    Codec codec = Codecs.of(Type.NUMERIC);
    for (int round = 0; round < 5000; round++) {
      long unscaled =
          (random.nextLong() >> random.nextInt(Long.SIZE)) * (round % 2 == 0 ? 1 : 10_000);
      DecimalVector vector = new DecimalVector(new long[] {unscaled}, random.nextInt(22), null);
      Numeric boxed = Numeric.of(unscaled, vector.scale());
      ByteSink text = new ByteSink();
      ByteSink binary = new ByteSink();
      codec.print(vector, 0, text);
      codec.send(vector, 0, binary);

      assertThat(text).hasToString(boxed.toString());
      assertThat(binary.view()).as("%s", boxed).isEqualTo(send(codec, boxed));
    }
  }

  @Test
  void damagedInputFailsWithAnSqlState() {
    int refused = 0;
    for (Type type : TYPES) {
      Codec codec = Codecs.of(type);
      for (Object value : Samples.of(type)) {
        for (int round = 0; round < 100; round++) {
          Bytes text = damage(Bytes.of(codec.print(value)), "0123456789 -+.:/,\"\\{}[]()$*eTa");
          Bytes binary = damage(send(codec, value), "\0\1\7\177@");
          refused += Samples.outcome(type, () -> codec.parse(text)).startsWith("error") ? 1 : 0;
          refused += Samples.outcome(type, () -> codec.receive(binary)).startsWith("error") ? 1 : 0;
        }
      }
    }
    assertThat(refused).isGreaterThan(5000);
  }

  private Bytes damage(Bytes input, String alphabet) {
    int from = random.nextInt(input.length() + 1);
    ByteSink out = new ByteSink().put(input.slice(0, from));
    out.repeat(alphabet.charAt(random.nextInt(alphabet.length())), random.nextInt(3));
    return out.put(input.slice(Math.min(from + random.nextInt(3), input.length()), input.length()))
        .view();
  }

  private static void assertBinary(Type type, String text, String hex) {
    Codec codec = Codecs.of(type);
    assertThat(HexFormat.of().formatHex(send(codec, codec.parse(text)).toArray())).isEqualTo(hex);
  }

  private static Bytes send(Codec codec, Object value) {
    ByteSink out = new ByteSink();
    codec.send(value, out);
    return out.view();
  }
}
