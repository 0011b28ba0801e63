package osprey.functions.regex;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import osprey.functions.codec.DefaultSession;
import osprey.spi.session.SessionContext;
import osprey.spi.value.Bytes;

/// A pattern that is used often changes to an automaton, and its answers must not change with it.
class AutomatonTest {
  private static final List<String> LETTERS = List.of("a", "b", "A", "é", "😀", "1", "\n");
  private static final List<String> ATOMS =
      List.of("a", "b", "é", ".", "[^a]", "[a-bé]", "\\d", "\\W", "[[:upper:]]");
  private static final List<String> QUANTIFIERS =
      List.of("", "", "", "*", "+", "?", "*?", "{2}", "{0,2}", "{2,}", "{0}");

  private final Random random = new Random(Long.getLong("osprey.seed", 1));
  private final SessionContext session = new DefaultSession();

  @Test
  void randomPatterns() {
    for (int round = 0; round < 1500; round++) {
      check(pattern(2), pick(List.of("", "", "i", "p", "n", "q")), LETTERS, 6, 120);
    }
  }

  @Test
  void aRepeatedEdgeMatchesFromTheFirstSearchOn() {
    assertThat(Regex.compile("(?:^(?:|a)){2}$", "").occursIn(Bytes.of("a"), session)).isTrue();
  }

  @Test
  void aPatternWithTooManyStates() {
    check("a[ab]{12}$", "", List.of("a", "b"), 60, 2000);
  }

  @Test
  void patternsThatHaveNoAutomaton() {
    for (String pattern : List.of("(a|b)\\1", "a(?=b)", "(?<!a)b", "\\ma", "(a{200}){200}|b")) {
      check(pattern, "", LETTERS, 6, 200);
    }
  }

  private void check(String pattern, String flags, List<String> letters, int longest, int texts) {
    Regex regex = Regex.compile(pattern, flags);
    for (int i = 0; i < texts; i++) {
      String text =
          Stream.generate(() -> pick(letters))
              .limit(random.nextInt(longest))
              .collect(Collectors.joining());
      assertThat(regex.occursIn(Bytes.of(text), session))
          .as("%s ~ %s with flags %s", text, pattern, flags)
          .isEqualTo(!regex.matches(text, 0, 1, session).isEmpty());
    }
  }

  private String pattern(int depth) {
    StringBuilder pattern = new StringBuilder();
    for (int parts = random.nextInt(5); parts > 0; parts--) {
      pattern.append(
          switch (random.nextInt(depth > 0 ? 9 : 7)) {
            case 0, 1 -> pick(depth == 2 ? List.of("^", "$", "|", "(^|a)", "(b|$)") : List.of("|"));
            case 7, 8 -> pick(List.of("(", "(?:")) + pattern(depth - 1) + ")" + pick(QUANTIFIERS);
            default -> pick(ATOMS) + pick(QUANTIFIERS);
          });
    }
    return pattern.toString();
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
