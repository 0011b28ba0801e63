package osprey.functions.format;

import java.math.BigDecimal;
import osprey.functions.format.NumberTemplate.Mark;
import osprey.functions.number.Numerics;
import osprey.functions.number.Transcendentals;
import osprey.functions.text.Utf8;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.type.Type;
import osprey.spi.value.Numeric;

/// Reads one number by a template. Most parts take one character, whatever it is.
final class NumberParser {
  private static final String DATA = "0123456789.,+-";

  private final NumberTemplate template;
  private final String text;
  private final StringBuilder digits = new StringBuilder();
  private int at;
  private int scale = -1;
  private boolean signed;
  private boolean negative;

  NumberParser(NumberTemplate template, String text) {
    this.template = template;
    this.text = text;
  }

  Numeric parse() {
    if (template.has(Mark.ROMAN) || template.has(Mark.EXPONENT)) {
      throw OspreyException.unsupported("input with RN or EEEE");
    }
    for (NumberTemplate.Part part : template.parts) {
      switch (part.mark()) {
        case NINE, ZERO, POINT -> readDigit();
        case GROUP -> at += peek(0) == ',' ? 1 : 0;
        case MINUS, PLUS, EITHER_SIGN -> {
          if (!readSign()) {
            skipOther();
          }
        }
        case CURRENCY -> skipOther();
        case ORDINAL -> {
          skipOther();
          skipOther();
        }
        case TEXT -> at++;
        case FILL, BRACKETS, SILENT, SIGN, SHIFT, ROMAN, EXPONENT -> {}
      }
    }
    if (digits.isEmpty()) {
      throw new OspreyException(
          SqlState.INVALID_TEXT_REPRESENTATION,
          "invalid input syntax for type numeric: \"%s\"".formatted(text));
    }
    Numeric value = Numerics.parse((negative ? "-" : "") + digits + "e-" + Math.max(scale, 0));
    int precision = template.wholeDigits + template.shift + Math.max(scale, 0);
    Numerics.applyModifier(value, Type.numeric(precision, Math.max(scale, 0)));
    return template.shift == 0
        ? value
        : Numerics.multiply(
            value,
            Numerics.of(
                Transcendentals.power(BigDecimal.TEN, BigDecimal.valueOf(-template.shift))));
  }

  private void readDigit() {
    at += peek(0) == ' ' ? 1 : 0;
    if (!signed && digits.isEmpty()) {
      readSign();
    }
    boolean read = false;
    if (Utf8.isDigit(peek(0)) && scale < template.fractionDigits) {
      digits.append(peek(0));
      scale += scale >= 0 ? 1 : 0;
      read = true;
    } else if (peek(0) == '.' && scale < 0 && template.has(Mark.POINT)) {
      scale = 0;
      read = true;
    }
    if (!signed && !digits.isEmpty()) {
      // A sign may trail the digits: right behind one for S, else in the place of the next.
      char trailing = template.has(Mark.SIGN) ? (read ? peek(1) : 0) : peek(0);
      signed = trailing == '-' || trailing == '+';
      negative = trailing == '-';
      at += signed && read ? 1 : 0;
    }
    at++;
  }

  private boolean readSign() {
    boolean minus = peek(0) == '-' || (peek(0) == '<' && template.has(Mark.BRACKETS));
    if (!minus && peek(0) != '+') {
      return false;
    }
    signed = true;
    negative = minus;
    at++;
    return true;
  }

  private void skipOther() {
    at += DATA.indexOf(peek(0)) < 0 ? 1 : 0;
  }

  /// Zero beyond the end of the text.
  private char peek(int ahead) {
    return at + ahead < text.length() ? text.charAt(at + ahead) : 0;
  }
}
