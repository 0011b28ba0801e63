package osprey.server.settings;

import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.Locale;
import java.util.regex.Pattern;
import osprey.functions.text.Encodings;
import osprey.functions.time.TimeZones;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;

/// Checks and spells the values of the settings that have a syntax of their own.
final class ValueSyntax {
  private static final Pattern COMMA = Pattern.compile("\\s*,\\s*");
  private static final Pattern PLAIN_OFFSET =
      Pattern.compile("[-+]?[\\d.]+$|interval", Pattern.CASE_INSENSITIVE);
  private static final DateTimeFormatter OFFSET =
      new DateTimeFormatterBuilder().appendOffset("+HH:mm:ss", "+00").toFormatter(Locale.ROOT);

  private ValueSyntax() {}

  /// Only letters and digits count. One driver sends the name with its quotes.
  static String encoding(String value) {
    return Encodings.canonicalName(value.replaceAll("\\P{Alnum}", ""))
        .orElseThrow(() -> invalid("client_encoding", value));
  }

  static String timeZone(String value) {
    ZoneId zone = TimeZones.parse(value);
    if (zone instanceof ZoneOffset offset && PLAIN_OFFSET.matcher(value).lookingAt()) {
      // PostgreSQL shows it in the POSIX form, whose sign counts west.
      String east = OFFSET.format(offset);
      return "<%s>%s%s".formatted(east, east.startsWith("-") ? "+" : "-", east.substring(1));
    }
    return zone.getId().equalsIgnoreCase(value) ? zone.getId() : value.toUpperCase(Locale.ROOT);
  }

  /// An output format and a field order. One that is left out stays as it is.
  static String dateStyle(String value, String current) {
    String[] style = COMMA.split(current, 2);
    boolean orderGiven = false;
    for (String word : COMMA.split(value.strip().toUpperCase(Locale.ROOT), -1)) {
      switch (word) {
        case "ISO", "SQL" -> style[0] = word;
        case "POSTGRES" -> style[0] = "Postgres";
        case "GERMAN" -> {
          style[0] = "German";
          style[1] = orderGiven ? style[1] : "DMY";
        }
        default -> {
          style[1] = fieldOrder(word, value);
          orderGiven = true;
        }
      }
    }
    return String.join(", ", style);
  }

  private static String fieldOrder(String word, String value) {
    return switch (word) {
      case "YMD" -> "YMD";
      case "DMY", "EURO", "EUROPEAN" -> "DMY";
      case "MDY", "US", "NONEURO", "NONEUROPEAN" -> "MDY";
      default -> throw invalid("DateStyle", value);
    };
  }

  static OspreyException invalid(String name, String value) {
    return new OspreyException(
        SqlState.INVALID_PARAMETER_VALUE,
        "invalid value for parameter \"%s\": \"%s\"".formatted(name, value));
  }
}
