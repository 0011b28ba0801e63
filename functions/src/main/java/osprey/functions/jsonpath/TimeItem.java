package osprey.functions.jsonpath;

import static osprey.functions.time.Dates.MICROS_PER_SECOND;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import osprey.functions.format.DateTimeTemplate;
import osprey.functions.text.ByteSink;
import osprey.functions.time.DateStyle;
import osprey.functions.time.DateTimeParser;
import osprey.functions.time.DateTimePrinter;
import osprey.functions.time.Dates;
import osprey.functions.time.Moment;
import osprey.functions.time.Zone;
import osprey.functions.time.ZonedTime;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.session.SessionContext;
import osprey.spi.type.Kind;
import osprey.spi.type.Type;

/// A date or time within a path. Unlike a `timestamptz`, it keeps the offset it was written with.
///
/// @param local microseconds since 1970, or since midnight if there is no date
/// @param offset seconds east of Greenwich, for the kinds that have a zone
public record TimeItem(Kind kind, long local, int offset) {
  private static final String DATE = "\\d{1,6}-\\d\\d?-\\d\\d?";
  private static final String TIME =
      "\\d\\d?:\\d\\d?:\\d\\d?(?:\\.\\d{1,6})?(?: ?(?:[+-]\\d\\d?(?::\\d\\d)?|[A-Za-z]+))?";
  private static final Pattern ISO_8601 =
      Pattern.compile(
          "\\s*(?:(?<date>" + DATE + ")(?:[ T](?<time>" + TIME + "))?|" + TIME + ")\\s*");

  /// Reads ISO 8601, as whichever type the text has the fields of.
  static TimeItem parse(String text, SessionContext session) {
    Matcher iso = ISO_8601.matcher(text);
    if (!iso.matches()) {
      throw unrecognised(text);
    }
    boolean hasDate = iso.group("date") != null;
    try {
      Moment moment =
          DateTimeParser.parse(
              text, hasDate ? Type.TIMESTAMP : Type.TIME, DateStyle.Order.YMD, session);
      return of(moment, hasDate, !hasDate || iso.group("time") != null);
    } catch (OspreyException outOfRange) {
      throw unrecognised(text);
    }
  }

  static TimeItem parse(String text, DateTimeTemplate template) {
    DateTimeTemplate.Parsed parsed = template.parseStrictly(text);
    if (!parsed.rest().isBlank()) {
      throw new OspreyException(
          SqlState.INVALID_DATETIME_FORMAT, "\"%s\" goes on after its format ends".formatted(text));
    }
    return of(parsed.moment(), template.hasDate(), template.hasTimeOfDay());
  }

  private static TimeItem of(Moment moment, boolean hasDate, boolean hasTime) {
    long local = hasDate ? moment.toTimestamp() : moment.time();
    if (moment.zone() == null) {
      return new TimeItem(!hasDate ? Kind.TIME : hasTime ? Kind.TIMESTAMP : Kind.DATE, local, 0);
    }
    return new TimeItem(
        hasDate ? Kind.TIMESTAMPTZ : Kind.TIMETZ,
        local,
        Zone.of(moment.zone()).offsetOfLocal(local));
  }

  static OspreyException unsuitable(String message) {
    return new OspreyException(SqlState.INVALID_ARGUMENT_FOR_SQL_JSON_DATETIME_FUNCTION, message);
  }

  private static OspreyException unrecognised(String text) {
    return unsuitable("datetime format is not recognized: \"%s\"".formatted(text));
  }

  boolean hasDate() {
    return kind != Kind.TIME && kind != Kind.TIMETZ;
  }

  boolean hasZone() {
    return kind == Kind.TIMETZ || kind == Kind.TIMESTAMPTZ;
  }

  /// As a vector of its type holds it.
  public long value() {
    return switch (kind) {
      case DATE -> Dates.dayOf(local);
      case TIMETZ -> new ZonedTime(local, offset).pack();
      default -> local - offset * MICROS_PER_SECOND;
    };
  }

  /// What a cast gives in the session's zone.
  TimeItem as(Kind target, SessionContext session) {
    if (target == kind) {
      return this;
    }
    boolean castable =
        switch (target) {
          case TIME -> kind != Kind.DATE;
          case TIMETZ -> kind == Kind.TIME || kind == Kind.TIMESTAMPTZ;
          default -> hasDate();
        };
    if (!castable) {
      throw unsuitable(
          "a %s cannot be read as a %s".formatted(kind.displayName(), target.displayName()));
    }
    Zone zone = Zone.of(session.timeZone());
    long here = kind == Kind.TIMESTAMPTZ ? zone.toLocal(value()) : local;
    long time = hasDate() ? Dates.timeOf(here) : here;
    return switch (target) {
      case DATE -> new TimeItem(target, here - time, 0);
      case TIME -> new TimeItem(target, time, 0);
      case TIMETZ ->
          new TimeItem(
              target, time, zone.offsetAt(hasDate() ? value() : session.transactionStart()));
      case TIMESTAMPTZ -> new TimeItem(target, here, zone.offsetOfLocal(here));
      default -> new TimeItem(target, here, 0);
    };
  }

  TimeItem rounded(int precision) {
    Type type = (hasDate() ? Type.TIMESTAMP : Type.TIME).withModifier(precision);
    return new TimeItem(kind, Dates.roundToPrecision(local, type), offset);
  }

  String toIso8601() {
    ByteSink out = new ByteSink();
    switch (kind) {
      case DATE -> new DateTimePrinter(DateStyle.ISO).printDate(value(), out);
      case TIME, TIMETZ -> DateTimePrinter.printTime(local, out);
      default -> DateTimePrinter.printIso8601(local, null, out);
    }
    if (hasZone()) {
      DateTimePrinter.printOffset(offset, out);
      out.put(offset % 3600 == 0 ? ":00" : "");
    }
    return out.toString();
  }
}
