package osprey.functions.regex;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import osprey.functions.codec.DefaultSession;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.session.SessionContext;
import osprey.spi.value.Bytes;

class RegexTest {
  @Test
  void aSearchThatBacktracksCanBeCancelled() {
    SessionContext cancelled =
        new DefaultSession() {
          private int checks;

          @Override
          public void checkCancelled() {
            if (++checks > 10) {
              throw new OspreyException(SqlState.QUERY_CANCELED, "cancelled");
            }
          }
        };

    assertThatThrownBy(
            () -> Regex.compile("(.*a){20}(?=b)", "").occursIn(Bytes.of("a".repeat(60)), cancelled))
        .hasMessage("cancelled");
  }

  @Test
  void aGroupCanRepeatAHundredThousandTimes() {
    assertThat(
            Regex.compile("^(a|bc)*(?!.)", "")
                .occursIn(Bytes.of("abc".repeat(50_000)), new DefaultSession()))
        .isTrue();
  }

  @Test
  void deeperRepetitionFailsWithAnSqlState() {
    assertThatThrownBy(
            () ->
                Regex.compile("^(a|bc)*(?!.)", "")
                    .occursIn(Bytes.of("abc".repeat(5_000_000)), new DefaultSession()))
        .isInstanceOfSatisfying(
            OspreyException.class,
            e -> assertThat(e.state()).isEqualTo(SqlState.STATEMENT_TOO_COMPLEX));
  }

  @Test
  void aPlainPatternNeitherBacktracksNorRecurses() {
    assertThat(
            Regex.compile("(.*a){20}b", "")
                .occursIn(Bytes.of("a".repeat(60)), new DefaultSession()))
        .isFalse();
    assertThat(
            Regex.compile("^(a|bc)*$", "")
                .occursIn(Bytes.of("abc".repeat(5_000_000)), new DefaultSession()))
        .isTrue();
  }
}
