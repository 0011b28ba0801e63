package osprey.functions.format;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.value.Bytes;
import osprey.spi.value.Numeric;

/// A compiled template of `to_char` for numbers and of `to_number`.
public final class NumberTemplate {
  final List<Part> parts = new ArrayList<>();
  private final Set<Mark> marks = EnumSet.noneOf(Mark.class);
  int wholeDigits;
  int fractionDigits;

  /// The digits after `V`, by which the value is shifted.
  int shift;

  /// The first and the last digit position that holds a `0`, or -1.
  int firstZero = -1;

  int lastZero = -1;

  /// How many whole digits precede `S`, or -1 if it follows the point.
  int digitsBeforeSign = -1;

  /// Where one spelling starts another, the longer is first.
  enum Mark {
    NINE("9"),
    ZERO("0"),
    POINT(".", "D"),
    GROUP(",", "G"),
    FILL("FM"),
    CURRENCY("L"),
    BRACKETS("PR"),
    PLUS("PL"),
    MINUS("MI"),
    EITHER_SIGN("SG"),
    SILENT("SP", "B", "C"),
    SIGN("S"),
    ROMAN("RN"),
    ORDINAL("TH"),
    SHIFT("V"),
    EXPONENT("EEEE"),
    TEXT;

    private final String spellings;

    Mark(String... spellings) {
      this.spellings = String.join(" ", spellings);
    }
  }

  record Part(Mark mark, String spelling) {}

  private NumberTemplate(String template) {
    int at = 0;
    while (at < template.length()) {
      Part part = partAt(template, at);
      if (part == null) {
        at =
            Templates.readText(
                template, at, character -> parts.add(new Part(Mark.TEXT, character)));
      } else {
        add(part);
        at += part.spelling.length();
      }
    }
  }

  public static NumberTemplate of(Bytes template) {
    return new NumberTemplate(template.toString());
  }

  /// @param sureDigits for a floating-point value, how many of its digits can be shown; else 0
  public String print(Numeric value, int sureDigits) {
    return new NumberPrinter(this).print(value, sureDigits);
  }

  /// Null for an empty template.
  public @Nullable Numeric parse(String text) {
    return parts.isEmpty() ? null : new NumberParser(this, text).parse();
  }

  boolean has(Mark mark) {
    return marks.contains(mark);
  }

  private static @Nullable Part partAt(String template, int at) {
    for (Mark mark : EnumSet.range(Mark.NINE, Mark.EXPONENT)) {
      for (String upper : mark.spellings.split(" ", -1)) {
        if (template.startsWith(upper, at)
            || template.startsWith(upper.toLowerCase(Locale.ROOT), at)) {
          return new Part(mark, template.substring(at, at + upper.length()));
        }
      }
    }
    return null;
  }

  private void add(Part part) {
    Set<Mark> excluded =
        switch (part.mark) {
          case NINE, ZERO -> EnumSet.of(Mark.BRACKETS);
          case POINT -> EnumSet.of(Mark.POINT, Mark.SHIFT);
          case SHIFT -> EnumSet.of(Mark.POINT);
          case SIGN, BRACKETS ->
              EnumSet.of(Mark.SIGN, Mark.PLUS, Mark.MINUS, Mark.EITHER_SIGN, Mark.BRACKETS);
          case PLUS, MINUS, EITHER_SIGN -> EnumSet.of(Mark.SIGN);
          case EXPONENT ->
              EnumSet.of(
                  Mark.FILL,
                  Mark.SIGN,
                  Mark.BRACKETS,
                  Mark.PLUS,
                  Mark.MINUS,
                  Mark.EITHER_SIGN,
                  Mark.ROMAN,
                  Mark.SHIFT);
          default -> EnumSet.noneOf(Mark.class);
        };
    if (has(Mark.EXPONENT) || !Collections.disjoint(marks, excluded)) {
      throw new OspreyException(
          SqlState.SYNTAX_ERROR,
          "\"%s\" cannot follow what precedes it in a number format".formatted(part.spelling));
    }
    if (part.mark == Mark.SIGN && !has(Mark.POINT)) {
      digitsBeforeSign = wholeDigits;
    } else if (part.mark == Mark.NINE && has(Mark.SHIFT)) {
      shift++;
    } else if (part.mark == Mark.NINE || part.mark == Mark.ZERO) {
      if (part.mark == Mark.ZERO) {
        firstZero = firstZero < 0 && !has(Mark.POINT) ? wholeDigits : firstZero;
        lastZero = wholeDigits + fractionDigits;
      }
      wholeDigits += has(Mark.POINT) ? 0 : 1;
      fractionDigits += has(Mark.POINT) ? 1 : 0;
    }
    marks.add(part.mark);
    parts.add(part);
  }
}
