package osprey.functions.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import osprey.functions.Samples;
import osprey.spi.type.Type;
import osprey.spi.value.Bytes;

class FileCodecTest {
  private static final FileOptions DAY_FIRST = new FileOptions("DD/MM/YYYY", '.');
  private static final FileOptions COMMA = new FileOptions(null, ',');

  @Test
  void aDateWithOneReadingNeedsNoFormat() {
    for (String text :
        List.of("25/12/2024", "12/25/2024", "25.12.2024", "25-Dec-2024", "2024/12/25")) {
      assertThat(read(Type.DATE, FileOptions.DEFAULT, text)).isEqualTo("2024-12-25");
    }
  }

  @Test
  void anAmbiguousDateNamesTheOption() {
    for (String text : List.of("03/04/2024", "25/12/24")) {
      assertThatThrownBy(() -> codec(Type.DATE, FileOptions.DEFAULT).parse(text))
          .hasMessageContaining("DATE_FORMAT");
    }
  }

  @Test
  void aFormatLosesNothingOnInput() {
    assertThat(read(Type.DATE, DAY_FIRST, "3/4/2024")).isEqualTo("2024-04-03");
    assertThat(read(Type.TIMESTAMP, DAY_FIRST, "03/04/2024 10:11:12"))
        .isEqualTo("2024-04-03 10:11:12");
    for (String text : List.of("03/04/24", "03/04", "03/04/2024 x", "00/00/2024", "2024-04-03")) {
      assertThat(read(Type.DATE, DAY_FIRST, text)).as(text).startsWith("error 2200");
    }
  }

  @Test
  void aFormatLosesNothingOnOutput() {
    Object moment = Codecs.of(Type.TIMESTAMP).parse("2024-04-03 10:11:12.5");

    assertThat(codec(Type.TIMESTAMP, DAY_FIRST).print(moment)).isEqualTo("03/04/2024 10:11:12.5");
    assertThatThrownBy(
            () -> codec(Type.TIMESTAMP, new FileOptions("DD/MM/YYYY HH24:MI", '.')).print(moment))
        .hasMessageContaining("cannot hold");
  }

  @Test
  void nanosecondsAreTruncated() {
    assertThat(read(Type.TIMESTAMP, FileOptions.DEFAULT, "2024-12-31 23:59:59.999999999"))
        .isEqualTo("2024-12-31 23:59:59.999999");
  }

  @Test
  void aDecimalCommaIsReadAndWritten() {
    assertThat(read(Type.NUMERIC, COMMA, "-9,50")).isEqualTo("-9.50");
    assertThat(read(Type.NUMERIC, COMMA, "1.234")).isEqualTo("error 22P02");
    assertThat(codec(Type.FLOAT8, COMMA).print(1.5)).isEqualTo("1,5");
  }

  @Test
  void textMustBeUtf8() {
    assertThatThrownBy(
            () ->
                codec(Type.TEXT, FileOptions.DEFAULT)
                    .parse(Bytes.of(new byte[] {'Z', (byte) 0xeb})))
        .hasMessageContaining("0xeb");
  }

  private static Codec codec(Type type, FileOptions options) {
    return Codecs.forFile(type, new DefaultSession(), options);
  }

  private static String read(Type type, FileOptions options, String text) {
    return Samples.outcome(type, () -> codec(type, options).parse(text));
  }
}
