package osprey.functions.codec;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import osprey.functions.number.Decimals;
import osprey.functions.text.ByteSink;
import osprey.functions.text.Utf8;
import osprey.spi.value.Bytes;

/// Reads numbers such as `-12.50` without allocating, and prepares other spellings for a slower
/// way.
final class PlainDecimal {
  private static final Pattern FINITE =
      Pattern.compile("[+-]?(?:\\d++\\.?+\\d*+|\\.\\d++)(?:[eE][+-]?\\d++)?");

  private final byte point;
  private long unscaled;
  private int scale;

  PlainDecimal(@Nullable FileOptions file) {
    this.point = (byte) (file == null ? '.' : file.decimalSeparator());
  }

  /// False unless the text is a plain number of few enough digits.
  boolean read(byte[] data, int start, int end) {
    boolean negative = start < end && data[start] == '-';
    int first = negative ? start + 1 : start;
    int pointAt = end;
    long value = 0;
    for (int at = first; at < end; at++) {
      int digit = data[at] - '0';
      if (digit >= 0 && digit <= 9) {
        value = value * 10 + digit;
      } else if (data[at] == point && pointAt == end) {
        pointAt = at;
      } else {
        return false;
      }
    }
    int digits = end - first - (pointAt == end ? 0 : 1);
    unscaled = negative ? -value : value;
    scale = Math.max(end - pointAt - 1, 0);
    return digits > 0 && digits <= Decimals.MAX_DIGITS;
  }

  long unscaled() {
    return unscaled;
  }

  int scale() {
    return scale;
  }

  /// Without white space, and with a full stop for its point. Where the point is another character,
  /// a full stop could separate thousands, so text that has one is made invalid.
  String normalise(Bytes text) {
    String number = Utf8.strip(text).toString();
    return point == '.' ? number : number.replace('.', '?').replace((char) point, '.');
  }

  /// Puts the separator into the number that was written from `start` on.
  void localise(ByteSink out, int start) {
    for (int at = start; point != '.' && at < out.size(); at++) {
      out.array()[at] = out.array()[at] == '.' ? point : out.array()[at];
    }
  }

  static boolean isFinite(String normalised) {
    return FINITE.matcher(normalised).matches();
  }

  static Optional<Double> special(String normalised) {
    return switch (normalised.toLowerCase(Locale.ROOT)) {
      case "nan" -> Optional.of(Double.NaN);
      case "inf", "+inf", "infinity", "+infinity" -> Optional.of(Double.POSITIVE_INFINITY);
      case "-inf", "-infinity" -> Optional.of(Double.NEGATIVE_INFINITY);
      default -> Optional.empty();
    };
  }
}
