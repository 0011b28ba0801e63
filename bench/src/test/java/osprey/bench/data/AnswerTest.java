package osprey.bench.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class AnswerTest {
  private static final Answer ANSWER =
      new Answer(List.of(List.of("A", "1478493", "0.049985295838397614")));

  private static Optional<String> difference(boolean allowRounding, Object... row) {
    return ANSWER.difference(List.<Object[]>of(row), allowRounding);
  }

  @Test
  void fractionsGetATolerance() {
    assertThat(difference(false, "A", 1478493L, new BigDecimal("0.04998529583839761162")))
        .isEmpty();
  }

  @Test
  void countsMustBeExact() {
    assertThat(difference(true, "A", 1478494L, 0.049985295838397614))
        .contains("row 1 column 2 is 1478494, expected 1478493");
  }

  @Test
  void roundedDecimalsPassOnlyWhereAllowed() {
    assertThat(difference(true, "A", 1478493L, new BigDecimal("0.05"))).isEmpty();
    assertThat(difference(false, "A", 1478493L, new BigDecimal("0.05"))).isPresent();
  }

  @Test
  void missingRowsAndNullsDiffer() {
    assertThat(ANSWER.difference(List.of(), false)).contains("0 rows, expected 1");
    assertThat(difference(false, "A", null, 0.05))
        .contains("row 1 column 2 is \\N, expected 1478493");
  }
}
