package osprey.functions.format;

import java.util.List;
import java.util.Locale;

/// The fields of a date and time template. Where one spelling starts another, the longer is first.
enum Key {
  HOUR_OF_DAY(2, "HH24"),
  HOUR(2, "HH12", "HH"),
  MINUTE(2, "MI"),
  SECOND_OF_DAY(0, "SSSSS", "SSSS"),
  SECOND(2, "SS"),
  FRACTION(0, "MS", "US", "FF1", "FF2", "FF3", "FF4", "FF5", "FF6"),
  MERIDIEM(0, "AM", "PM", "A.M.", "P.M."),
  ERA(0, "AD", "BC", "A.D.", "B.C."),
  YEAR_WITH_COMMA(0, "Y,YYY"),
  YEAR(0, "YYYY", "YYY", "YY", "Y"),
  ISO_DAY_OF_YEAR(3, "IDDD"),
  ISO_DAY_OF_WEEK(1, "ID"),
  ISO_WEEK(2, "IW"),
  ISO_YEAR(0, "IYYY", "IYY", "IY", "I"),
  MONTH_NAME(0, "MONTH", "MON"),
  MONTH(2, "MM"),
  ROMAN_MONTH(0, "RM"),
  DAY_NAME(0, "DAY", "DY"),
  DAY_OF_YEAR(3, "DDD"),
  DAY(2, "DD"),
  DAY_OF_WEEK(1, "D"),
  WEEK(2, "WW"),
  WEEK_OF_MONTH(1, "W"),
  CENTURY(2, "CC"),
  JULIAN_DAY(0, "J"),
  QUARTER(1, "Q"),
  ZONE_HOURS(2, "TZH"),
  ZONE_MINUTES(2, "TZM"),
  ZONE(0, "TZ"),
  OFFSET(0, "OF"),
  /// Anything else, copied as it is.
  TEXT(0);

  private final int width;
  private final String spellings;

  Key(int width, String... spellings) {
    this.width = width;
    this.spellings = String.join(" ", spellings);
  }

  int width() {
    return width;
  }

  /// The spelling that stands at a position: in capitals, in small letters or, for a name, with one
  /// capital. Empty if there is none.
  String spellingAt(String template, int at) {
    for (String upper : spellings.split(" ", -1)) {
      String lower = upper.toLowerCase(Locale.ROOT);
      boolean isName = this == MONTH_NAME || this == DAY_NAME;
      for (String form :
          List.of(upper, lower, isName ? upper.charAt(0) + lower.substring(1) : upper)) {
        if (template.startsWith(form, at)) {
          return form;
        }
      }
    }
    return "";
  }

  boolean isTimeOfDay() {
    return compareTo(MERIDIEM) <= 0;
  }

  boolean isDate() {
    return !isTimeOfDay() && compareTo(ZONE_HOURS) < 0;
  }

  boolean isNumber() {
    return switch (this) {
      case MERIDIEM, ERA, MONTH_NAME, ROMAN_MONTH, DAY_NAME, ZONE_HOURS, ZONE, OFFSET, TEXT ->
          false;
      default -> true;
    };
  }
}
