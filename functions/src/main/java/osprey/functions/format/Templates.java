package osprey.functions.format;

import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;

/// What the templates for numbers and for dates share.
final class Templates {
  private static final int[] ROMAN_VALUES = {1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1};
  private static final List<String> ROMAN_DIGITS =
      List.of("M", "CM", "D", "CD", "C", "XC", "L", "XL", "X", "IX", "V", "IV", "I");

  private Templates() {}

  /// Gives the characters of the quoted text, or the one character, at a position, and returns the
  /// position after it.
  static int readText(String template, int start, Consumer<String> characters) {
    boolean quoted = template.charAt(start) == '"';
    int at = quoted ? start + 1 : start;
    while (at < template.length() && (quoted ? template.charAt(at) != '"' : at == start)) {
      boolean escape =
          quoted
              ? template.charAt(at) == '\\' && at + 1 < template.length()
              : template.startsWith("\\\"", at);
      at += escape ? 1 : 0;
      String character = Character.toString(template.codePointAt(at));
      characters.accept(character);
      at += character.length();
    }
    return quoted ? at + 1 : at;
  }

  static String roman(int value) {
    StringBuilder numeral = new StringBuilder();
    int rest = value;
    for (int i = 0; i < ROMAN_VALUES.length; i++) {
      numeral.repeat(ROMAN_DIGITS.get(i), rest / ROMAN_VALUES[i]);
      rest %= ROMAN_VALUES[i];
    }
    return numeral.toString();
  }

  /// `St`, `Nd`, `Rd` or `Th`.
  static String ordinalSuffix(long value) {
    int ones = (int) Math.abs(value % 10);
    return Math.abs(value % 100) / 10 == 1 || ones > 3
        ? "Th"
        : List.of("Th", "St", "Nd", "Rd").get(ones);
  }

  /// A word in the letter case of a template's spelling. With one capital there, it stays as it is.
  static String inCaseOf(String spelling, String word) {
    if (Character.isLowerCase(spelling.charAt(0))) {
      return word.toLowerCase(Locale.ROOT);
    }
    return Character.isLowerCase(spelling.charAt(1)) ? word : word.toUpperCase(Locale.ROOT);
  }
}
