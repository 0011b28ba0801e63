package osprey.functions.time;

import static osprey.functions.time.Dates.MICROS_PER_DAY;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import osprey.functions.number.Decimals;
import osprey.functions.text.Utf8;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.memory.Heap;
import osprey.spi.type.IntervalModifier;
import osprey.spi.value.Interval;

/// Reads an interval in PostgreSQL's, SQL's or ISO 8601's spelling.
public final class IntervalParser {
  private static final int MAX_LENGTH = 256;
  private static final String NUMBER = "(?:\\d+\\.?\\d*|\\.\\d+)";

  /// Only a few short units may touch the next number, as in `1h30m`.
  private static final String UNIT = "(?:[dhmsy]|mon|dec)(?=[+\\d])|(?!ago)[a-z]++(?![-+.\\d])";

  private static final Pattern TOKEN =
      Pattern.compile(
          "(?<sign>[+-]?)\\s*(?:(?<clock>\\d+:[\\d:.]*)|(?<years>\\d+)-(?<months>\\d+)(?![-\\d])"
              + "|(?<number>"
              + NUMBER
              + ")\\s*(?:(?<unit>"
              + UNIT
              + ")|(?![-.\\d])))[\\s,]*");
  private static final Pattern CLOCK = Pattern.compile("(\\d+):(\\d+)(?::(\\d+))?(\\.\\d*)?");
  private static final Pattern ISO_PART = Pattern.compile("(-?" + NUMBER + ")([YMWDHS])");
  private static final Pattern ISO_ALTERNATIVE =
      Pattern.compile(
          "P(?:(\\d{4})-?(\\d\\d)-?(\\d\\d))?(?:T(\\d\\d):?(\\d\\d):?(\\d\\d(?:\\.\\d+)?))?");
  private static final List<Unit> ISO_UNITS =
      List.of(Unit.YEAR, Unit.MONTH, Unit.DAY, Unit.HOUR, Unit.MINUTE, Unit.SECOND);

  private final String text;
  private final Set<Unit> seen = EnumSet.noneOf(Unit.class);
  private long months;
  private long days;
  private long micros;

  private IntervalParser(String text) {
    this.text = text;
  }

  /// @param modifier gives a bare number its unit, and is not otherwise applied
  /// @param sqlStandard whether a leading minus covers all fields, if no other has a sign
  public static Interval parse(String text, int modifier, boolean sqlStandard) {
    IntervalParser parser = new IntervalParser(text);
    String lower = text.strip().toLowerCase(Locale.ROOT);
    parser.require(lower.length() <= MAX_LENGTH);
    if (lower.endsWith("infinity")) {
      parser.require(lower.matches("[+-]?infinity"));
      return lower.startsWith("-") ? Interval.NEGATIVE_INFINITY : Interval.INFINITY;
    }
    try {
      if (text.startsWith("P")) {
        parser.readIso();
      } else if (!parser.readCount(lower)) {
        parser.readWords(
            lower.replaceFirst("^@\\s*", ""), IntervalModifier.of(modifier), sqlStandard);
      }
      int days = Math.toIntExact(parser.days);
      return Intervals.of(parser.months, days, parser.micros);
    } catch (ArithmeticException e) {
      throw new OspreyException(
          SqlState.INTERVAL_FIELD_OVERFLOW,
          "interval field value out of range: \"%s\"".formatted(text),
          e);
    }
  }

  /// Reads a whole number and its unit, such as `15 minutes`, if that is all the text.
  private boolean readCount(String words) {
    int space = 0;
    while (space < words.length() && Utf8.isDigit(words.charAt(space))) {
      space++;
    }
    if (space == 0 || space > Decimals.MAX_DIGITS || !words.startsWith(" ", space)) {
      return false;
    }
    Optional<Unit> unit = Unit.find(words.substring(space + 1));
    if (unit.isPresent()) {
      add(BigDecimal.valueOf(Long.parseLong(words, 0, space, 10)), unit.get());
    }
    return unit.isPresent();
  }

  private void readWords(String words, IntervalModifier modifier, boolean sqlStandard) {
    boolean ago = words.endsWith("ago");
    int end = words.length() - (ago ? "ago".length() : 0);
    List<MatchResult> tokens = new ArrayList<>();
    Matcher matcher = TOKEN.matcher(words);
    for (int at = 0; at < end; at = matcher.end()) {
      require(matcher.region(at, end).lookingAt());
      tokens.add(matcher.toMatchResult());
      Heap.countItem(2L * tokens.size());
    }
    require(!tokens.isEmpty());
    boolean allNegative =
        sqlStandard
            && words.startsWith("-")
            && tokens.stream().skip(1).allMatch(token -> token.group("sign").isEmpty());
    // A bare number takes its unit from what follows it.
    Unit implied = Unit.valueOf(modifier.smallest().name());
    for (MatchResult token : tokens.reversed()) {
      BigDecimal sign =
          BigDecimal.valueOf((allNegative || token.group("sign").equals("-")) != ago ? -1 : 1);
      if (token.group("clock") != null) {
        readClock(
            token.group("clock"),
            sign,
            modifier
                .fields()
                .equals(List.of(IntervalModifier.Field.MINUTE, IntervalModifier.Field.SECOND)));
        implied = Unit.DAY;
      } else if (token.group("years") != null) {
        add(new BigDecimal(token.group("years")).multiply(sign), Unit.YEAR);
        add(below(token.group("months"), 12).multiply(sign), Unit.MONTH);
      } else {
        Unit unit =
            token.group("unit") == null
                ? implied
                : Unit.find(token.group("unit")).orElseThrow(this::invalid);
        add(new BigDecimal(token.group("number")).multiply(sign), unit);
        implied = unit == Unit.HOUR ? Unit.DAY : unit;
      }
    }
  }

  private void readClock(String token, BigDecimal sign, boolean minutesFirst) {
    Matcher clock = CLOCK.matcher(token);
    require(clock.matches());
    String fraction = Objects.requireNonNullElse(clock.group(4), "");
    boolean noHours = clock.group(3) == null && (minutesFirst || !fraction.isEmpty());
    String seconds = noHours ? clock.group(2) : Objects.requireNonNullElse(clock.group(3), "0");
    add(new BigDecimal(noHours ? "0" : clock.group(1)).multiply(sign), Unit.HOUR);
    add(below(clock.group(noHours ? 1 : 2), 60).multiply(sign), Unit.MINUTE);
    add(below(seconds + fraction, 61).multiply(sign), Unit.SECOND);
  }

  private void readIso() {
    require(text.length() > 1);
    Matcher alternative = ISO_ALTERNATIVE.matcher(text);
    if (alternative.matches()) {
      for (int i = 0; i < ISO_UNITS.size(); i++) {
        add(
            new BigDecimal(Objects.requireNonNullElse(alternative.group(i + 1), "0")),
            ISO_UNITS.get(i));
      }
      return;
    }
    boolean inTime = false;
    Matcher part = ISO_PART.matcher(text);
    int at = 1;
    while (at < text.length()) {
      if (text.charAt(at) == 'T') {
        inTime = true;
        at++;
        continue;
      }
      require(
          part.region(at, text.length()).lookingAt()
              && (inTime ? "HMS" : "YMWD").contains(part.group(2)));
      boolean isMonth = part.group(2).equals("M") && !inTime;
      add(
          new BigDecimal(part.group(1)),
          isMonth ? Unit.MONTH : Unit.find(part.group(2)).orElseThrow());
      at = part.end();
    }
  }

  /// A fraction of a year is rounded to months; smaller ones spill into days and microseconds.
  private void add(BigDecimal amount, Unit unit) {
    require(
        seen.add(unit)
            && unit != Unit.QUARTER
            && (unit.months() > 0 || unit.micros() > 0 || unit == Unit.WEEK));
    BigDecimal wholePart = amount.setScale(0, RoundingMode.DOWN);
    long whole = unit.months() > 0 ? wholePart.intValueExact() : wholePart.longValueExact();
    double fraction = amount.subtract(BigDecimal.valueOf(whole)).doubleValue();
    switch (unit) {
      case MONTH -> {
        months = Math.addExact(months, whole);
        addDays(0, fraction * 30);
      }
      case WEEK -> addDays(Math.multiplyExact(whole, 7), fraction * 7);
      case DAY -> addDays(whole, fraction);
      case YEAR, DECADE, CENTURY, MILLENNIUM ->
          months = addScaled(months, whole, fraction, unit.months());
      default -> micros = addScaled(micros, whole, fraction, unit.micros());
    }
  }

  private void addDays(long whole, double fraction) {
    days = Math.addExact(days, Math.addExact(whole, (long) fraction));
    micros = addScaled(micros, 0, fraction % 1, MICROS_PER_DAY);
  }

  private static long addScaled(long total, long whole, double fraction, long unit) {
    long scaled =
        Math.addExact(Math.multiplyExact(whole, unit), (long) Math.rint(fraction * (double) unit));
    return Math.addExact(total, scaled);
  }

  private static BigDecimal below(String digits, int limit) {
    BigDecimal value = new BigDecimal(digits);
    if (value.doubleValue() >= limit) {
      throw new ArithmeticException(digits + " is not below " + limit);
    }
    return value;
  }

  private void require(boolean wellFormed) {
    if (!wellFormed) {
      throw invalid();
    }
  }

  private OspreyException invalid() {
    return DateTimeErrors.invalidText("interval", text);
  }
}
