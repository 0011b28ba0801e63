package osprey.bench.data;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.SplittableRandom;
import java.util.StringJoiner;

/// Draws field values from a seed.
final class Dice {
  private static final String CONSONANTS = "bcdfghklmnprstvz";
  private static final String VOWELS = "aeiou";
  private static final int VOCABULARY = 50_000;
  private static final LocalDate FIRST_DAY = LocalDate.of(2020, 1, 1);
  private static final int SECONDS_PER_DAY = 86_400;

  private final SplittableRandom random;

  Dice(long seed) {
    random = new SplittableRandom(seed);
  }

  int below(int bound) {
    return random.nextInt(bound);
  }

  double fraction() {
    return random.nextDouble();
  }

  /// Small numbers are far likelier than large ones, as popular pages and words are.
  int skewed(int bound) {
    double fraction = fraction();
    return (int) (bound * fraction * fraction * fraction);
  }

  String oneOf(String... values) {
    return values[skewed(values.length)];
  }

  /// The value, or the empty field that stands for NULL.
  Object sometimes(double likelihood, Object value) {
    return fraction() < likelihood ? value : "";
  }

  BigDecimal money(int bound) {
    return BigDecimal.valueOf(below(bound * 100), 2);
  }

  String hex() {
    return Long.toHexString(random.nextLong());
  }

  LocalDate date(int days) {
    return FIRST_DAY.plusDays(below(days));
  }

  String timestamp(int days) {
    return date(days)
        + " "
        + DateTimeFormatter.ISO_LOCAL_TIME.format(LocalTime.ofSecondOfDay(below(SECONDS_PER_DAY)));
  }

  /// One of `vocabulary` pronounceable words.
  String word(int vocabulary) {
    StringBuilder word = new StringBuilder();
    int syllables = CONSONANTS.length() * VOWELS.length();
    for (int rest = skewed(vocabulary) + syllables; rest > 0; rest /= syllables) {
      int syllable = rest % syllables;
      word.append(CONSONANTS.charAt(syllable / VOWELS.length()))
          .append(VOWELS.charAt(syllable % VOWELS.length()));
    }
    return word.toString();
  }

  /// From `least` to twice as many words.
  String words(int least, String separator) {
    StringJoiner words = new StringJoiner(separator);
    for (int left = least + below(least + 1); left > 0; left--) {
      words.add(word(VOCABULARY));
    }
    return words.toString();
  }
}
