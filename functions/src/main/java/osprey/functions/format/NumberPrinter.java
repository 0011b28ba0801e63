package osprey.functions.format;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import osprey.functions.format.NumberTemplate.Mark;
import osprey.functions.number.Numerics;
import osprey.spi.value.Numeric;

/// Writes one number by a template.
final class NumberPrinter {
  private static final int ROMAN_WIDTH = 15;
  private static final int MAX_ROMAN = 3999;

  private final NumberTemplate template;
  private final boolean fills;
  private final int wholeDigits;
  private final StringBuilder out = new StringBuilder();
  private boolean negative;
  private String digits = "";

  /// The digit positions before the number's first digit.
  private int blanks;

  private int position;
  private boolean signWritten;
  private boolean afterDigit;

  NumberPrinter(NumberTemplate template) {
    this.template = template;
    this.fills = !template.has(Mark.FILL);
    this.wholeDigits = template.wholeDigits + template.shift;
  }

  String print(Numeric value, int sureDigits) {
    RoundingMode rounding = sureDigits > 0 ? RoundingMode.HALF_EVEN : RoundingMode.HALF_UP;
    if (template.has(Mark.EXPONENT)) {
      return value instanceof Numeric.Finite(BigDecimal number)
          ? scientific(number, rounding)
          : " " + "#".repeat(wholeDigits) + "." + "#".repeat(template.fractionDigits + 4);
    }
    if (template.has(Mark.ROMAN)) {
      digits = roman(Numerics.round(value, 0, rounding).toDouble());
    } else {
      prepareDigits(value, sureDigits, rounding);
    }
    signWritten = template.has(Mark.MINUS) || template.has(Mark.EITHER_SIGN);
    template.parts.forEach(this::printPart);
    return out.toString();
  }

  private String roman(double value) {
    String numeral =
        value >= 1 && value <= MAX_ROMAN ? Templates.roman((int) value) : "#".repeat(ROMAN_WIDTH);
    return " ".repeat(fills ? ROMAN_WIDTH - numeral.length() : 0) + numeral;
  }

  private String scientific(BigDecimal number, RoundingMode rounding) {
    BigDecimal source =
        rounding == RoundingMode.HALF_EVEN
            ? number.round(new MathContext(template.fractionDigits + 1, rounding))
            : number;
    int exponent = source.signum() == 0 ? 0 : source.precision() - source.scale() - 1;
    String mantissa =
        source
            .scaleByPowerOfTen(-exponent)
            .setScale(template.fractionDigits, rounding)
            .toPlainString();
    return (number.signum() < 0 ? "" : " ") + mantissa + "e%+03d".formatted(exponent);
  }

  private void prepareDigits(Numeric value, int sureDigits, RoundingMode rounding) {
    negative = Numerics.sign(value) < 0;
    if (value instanceof Numeric.Finite(BigDecimal number)) {
      BigDecimal shifted = number.abs().movePointRight(template.shift);
      int sureScale = Math.max(sureDigits - shifted.setScale(0, rounding).precision(), 0);
      BigDecimal rounded =
          shifted.setScale(
              sureDigits > 0
                  ? Math.min(template.fractionDigits, sureScale)
                  : template.fractionDigits,
              rounding);
      negative &= sureDigits > 0 || rounded.signum() != 0;
      digits = rounded.toPlainString();
    } else {
      digits = value.toString().replace("-", "");
    }
    blanks = wholeDigits - (digits.contains(".") ? digits.indexOf('.') : digits.length());
    if (blanks < 0) {
      blanks = 0;
      digits =
          "#".repeat(wholeDigits)
              + (template.has(Mark.POINT) ? "." + "#".repeat(template.fractionDigits) : "");
    }
    // Under FM, trailing zeros stay only where the template has a 0.
    while (!fills
        && digits.contains(".")
        && digits.endsWith("0")
        && blanks + digits.length() - 2 > template.lastZero) {
      digits = digits.substring(0, digits.length() - 1);
    }
  }

  private void printPart(NumberTemplate.Part part) {
    String blank = fills ? " " : "";
    switch (part.mark()) {
      case NINE, ZERO, POINT -> printDigit();
      case GROUP -> out.append(afterDigit ? "," : blank);
      case CURRENCY -> out.append(' ');
      case MINUS -> out.append(negative ? "-" : blank);
      case PLUS -> out.append(negative ? blank : "+");
      case EITHER_SIGN -> out.append(negative ? '-' : '+');
      case ROMAN -> out.append(Templates.inCaseOf(part.spelling(), digits));
      case ORDINAL -> {
        if (!negative && !template.has(Mark.POINT) && digits.matches("\\d+")) {
          long lastTwo = Long.parseLong(digits.substring(Math.max(digits.length() - 2, 0)));
          out.append(Templates.inCaseOf(part.spelling(), Templates.ordinalSuffix(lastTwo)));
        }
      }
      case TEXT -> out.append(part.spelling());
      case FILL, BRACKETS, SILENT, SIGN, SHIFT, EXPONENT -> {}
    }
  }

  private void printDigit() {
    int index = position - blanks;
    boolean zeroFilled = template.firstZero >= 0 && position >= template.firstZero;
    position++;
    afterDigit = false;
    if (template.has(Mark.ROMAN) || index >= digits.length()) {
      return;
    }
    // The 0 before the point is left out, unless it is all there is to show.
    boolean loneZero =
        index == 0 && template.firstZero < 0 && digits.startsWith("0.") && digits.length() > 2;
    if (loneZero || (index < 0 && !zeroFilled)) {
      out.append(fills ? " " : "");
      return;
    }
    boolean signTrails =
        template.has(Mark.SIGN)
            && (template.digitsBeforeSign < 0 || template.digitsBeforeSign == template.wholeDigits);
    if (!signWritten && !signTrails) {
      out.append(template.has(Mark.BRACKETS) && negative ? "<" : sign());
    }
    signWritten = true;
    char digit = index < 0 ? '0' : digits.charAt(index);
    out.append(digit);
    afterDigit = digit != '.';
    if (index == digits.length() - 1) {
      out.append(
          template.has(Mark.BRACKETS) ? (negative ? ">" : sign()) : signTrails ? sign() : "");
    }
  }

  private String sign() {
    return negative ? "-" : template.has(Mark.SIGN) ? "+" : fills ? " " : "";
  }
}
