package osprey.functions.time;

import static osprey.functions.time.Dates.MICROS_PER_SECOND;

import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.type.Type;

/// Time zones by name, abbreviation or offset.
public final class TimeZones {
  private static final Pattern HOURS = Pattern.compile("[+-]?\\d+(\\.\\d+)?");
  private static final Pattern POSIX =
      Pattern.compile("(?:[a-z]+|<[^>]*>)?([+-]?)(\\d{1,3})(?::(\\d\\d?))?(?::(\\d\\d?))?");
  private static final Pattern INTERVAL = Pattern.compile("interval\\s*'(.*)'.*");

  /// Hours east of Greenwich, then the abbreviations that mean them.
  private static final String ABBREVIATION_TABLE =
      """
      -10 hst
      -9 akst
      -8 pst akdt
      -7 mst pdt
      -6 cst mdt
      -5 est cdt cot pet
      -4 ast edt clt bot
      -3.5 nst
      -3 adt brt art clst uyt
      -2.5 ndt
      -2 brst
      0 utc uct ut gmt z zulu wet
      1 cet met mez bst wat wetdst
      2 cest mest mesz cetdst eet sast ist
      3 eest eetdst msk eat idt
      3.5 irt
      4 msd
      4.5 aft
      5 pkt
      5.75 npt
      6 bdt
      7 ict
      8 awst hkt sgt pht myt cct
      9 jst kst
      9.5 acst
      10 aest
      10.5 acdt
      11 aedt
      12 nzst
      13 nzdt
      """;

  private static final Map<String, ZoneOffset> ABBREVIATIONS = readAbbreviations();

  private TimeZones() {}

  /// Loaded when a name is first looked up.
  private static final class Names {
    static final Map<String, String> BY_LOWER_CASE =
        ZoneId.getAvailableZoneIds().stream()
            .collect(Collectors.toMap(id -> id.toLowerCase(Locale.ROOT), id -> id));
  }

  /// A value of the `TimeZone` setting. Plain hours count east; a POSIX offset counts west.
  public static ZoneId parse(String setting) {
    String name = setting.strip().toLowerCase(Locale.ROOT);
    Matcher interval = INTERVAL.matcher(name);
    Optional<ZoneId> zone;
    if (HOURS.matcher(name).matches()) {
      zone = ofSeconds(Math.round(Double.parseDouble(name) * 3600));
    } else if (interval.matches()) {
      zone =
          ofSeconds(
              IntervalParser.parse(interval.group(1), Type.NO_MODIFIER, false).micros()
                  / MICROS_PER_SECOND);
    } else {
      zone = named(name).or(() -> Optional.ofNullable(ABBREVIATIONS.get(name)));
    }
    return zone.orElseThrow(
        () ->
            new OspreyException(
                SqlState.INVALID_PARAMETER_VALUE,
                "invalid value for parameter \"TimeZone\": \"%s\"".formatted(setting)));
  }

  /// A zone as a timestamp or `AT TIME ZONE` names it, where abbreviations come first.
  public static Optional<ZoneId> find(String text) {
    String name = text.toLowerCase(Locale.ROOT);
    return Optional.<ZoneId>ofNullable(ABBREVIATIONS.get(name)).or(() -> named(name));
  }

  public static ZoneId require(String text) {
    return find(text)
        .orElseThrow(
            () ->
                new OspreyException(
                    SqlState.INVALID_PARAMETER_VALUE,
                    "time zone \"%s\" not recognized".formatted(text)));
  }

  static boolean isAbbreviation(String text) {
    return ABBREVIATIONS.containsKey(text.toLowerCase(Locale.ROOT));
  }

  private static Optional<ZoneId> named(String name) {
    String id = Names.BY_LOWER_CASE.get(name);
    if (id != null) {
      return Optional.of(ZoneId.of(id));
    }
    Matcher posix = POSIX.matcher(name);
    if (!posix.matches()) {
      return Optional.empty();
    }
    long seconds = 0;
    for (int group = 2; group <= 4; group++) {
      seconds =
          seconds * 60 + (posix.group(group) == null ? 0 : Long.parseLong(posix.group(group)));
    }
    return ofSeconds(posix.group(1).equals("-") ? seconds : -seconds);
  }

  private static Optional<ZoneId> ofSeconds(long seconds) {
    long limit = ZoneOffset.MAX.getTotalSeconds();
    return seconds < -limit || seconds > limit
        ? Optional.empty()
        : Optional.of(ZoneOffset.ofTotalSeconds((int) seconds));
  }

  private static Map<String, ZoneOffset> readAbbreviations() {
    Map<String, ZoneOffset> offsets = new HashMap<>();
    for (String line : ABBREVIATION_TABLE.lines().toList()) {
      String[] words = line.split(" ", -1);
      for (int i = 1; i < words.length; i++) {
        offsets.put(
            words[i], ZoneOffset.ofTotalSeconds((int) (Double.parseDouble(words[0]) * 3600)));
      }
    }
    return offsets;
  }
}
