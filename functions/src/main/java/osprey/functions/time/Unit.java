package osprey.functions.time;

import static osprey.functions.time.Dates.MICROS_PER_DAY;
import static osprey.functions.time.Dates.MICROS_PER_HOUR;
import static osprey.functions.time.Dates.MICROS_PER_MINUTE;
import static osprey.functions.time.Dates.MICROS_PER_SECOND;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.type.Type;
import osprey.spi.value.Bytes;

/// The units and fields of dates, times and intervals, with the spellings of each.
public enum Unit {
  MICROSECOND("microseconds us usec usecs useconds"),
  MILLISECOND("milliseconds ms msec msecs mseconds"),
  SECOND("seconds s sec secs"),
  MINUTE("minutes m min mins"),
  HOUR("hours h hr hrs"),
  DAY("days d"),
  WEEK("weeks w"),
  MONTH("months mon mons"),
  QUARTER("qtr"),
  YEAR("years y yr yrs"),
  DECADE("decades dec decs"),
  CENTURY("centuries c cent"),
  MILLENNIUM("millennia millenniums mil mils"),
  DOW("dow"),
  ISODOW("isodow"),
  DOY("doy"),
  ISOYEAR("isoyear"),
  JULIAN("j"),
  EPOCH("epoch"),
  TIMEZONE("timezone"),
  TIMEZONE_HOUR("timezone_h"),
  TIMEZONE_MINUTE("timezone_m");

  private static final Map<String, Unit> BY_SPELLING = new HashMap<>();

  static {
    for (Unit unit : values()) {
      for (String spelling : (unit + " " + unit.otherSpellings).split(" ", -1)) {
        BY_SPELLING.put(spelling, unit);
      }
    }
  }

  private final String otherSpellings;

  Unit(String otherSpellings) {
    this.otherSpellings = otherSpellings;
  }

  public static Optional<Unit> find(String spelling) {
    return Optional.ofNullable(BY_SPELLING.get(spelling.toLowerCase(Locale.ROOT)));
  }

  public static Unit of(Bytes spelling) {
    return find(spelling.toString()).orElseThrow(() -> unrecognised(spelling));
  }

  /// The length of a unit up to a day, else 0.
  public long micros() {
    return switch (this) {
      case MICROSECOND -> 1;
      case MILLISECOND -> 1000;
      case SECOND -> MICROS_PER_SECOND;
      case MINUTE -> MICROS_PER_MINUTE;
      case HOUR -> MICROS_PER_HOUR;
      case DAY -> MICROS_PER_DAY;
      default -> 0;
    };
  }

  /// The length of a unit from a month up, else 0.
  public int months() {
    return switch (this) {
      case MONTH -> 1;
      case QUARTER -> 3;
      case YEAR -> 12;
      case DECADE -> 120;
      case CENTURY -> 1200;
      case MILLENNIUM -> 12_000;
      default -> 0;
    };
  }

  /// Only lengths of time can be truncated to.
  public OspreyException cannotTruncate(Type type) {
    return (compareTo(DOW) >= 0 && compareTo(EPOCH) <= 0)
        ? unrecognised(this)
        : unsupportedFor(type);
  }

  private static OspreyException unrecognised(Object spelling) {
    return new OspreyException(
        SqlState.INVALID_PARAMETER_VALUE, "unit \"%s\" not recognized".formatted(spelling));
  }

  public OspreyException unsupportedFor(Type type) {
    return new OspreyException(
        SqlState.FEATURE_NOT_SUPPORTED,
        "unit \"%s\" not supported for type %s".formatted(this, type.withoutModifier()));
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
