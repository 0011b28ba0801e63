package osprey.functions.datetime;

import static osprey.functions.call.Volatility.STABLE;

import org.jspecify.annotations.Nullable;
import osprey.functions.call.CallContext;
import osprey.functions.call.Sql;
import osprey.functions.time.Dates;
import osprey.functions.time.Intervals;
import osprey.functions.time.Zone;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.type.Kind;
import osprey.spi.value.Interval;

/// The operators and casts of dates, times and intervals.
public final class DateTimeArithmetic {
  private DateTimeArithmetic() {}

  @Sql("+(date, int4) -> date")
  static long addDays(long date, long days) {
    return Dates.isInfinite(date) ? date : Dates.checkDate(date + days);
  }

  @Sql("+(int4, date) -> date")
  static long addToDays(long days, long date) {
    return addDays(date, days);
  }

  @Sql("-(date, int4) -> date")
  static long subtractDays(long date, long days) {
    return addDays(date, -days);
  }

  @Sql("-(date, date) -> int4")
  static long daysBetween(long later, long earlier) {
    if (Dates.isInfinite(later) || Dates.isInfinite(earlier)) {
      throw new OspreyException(SqlState.DATETIME_FIELD_OVERFLOW, "cannot subtract infinite dates");
    }
    return later - earlier;
  }

  @Sql({"+(date, time) -> timestamp", "timestamp(date, time) -> timestamp"})
  static long dateAtTime(long date, long time) {
    return Dates.timestamp(date, time);
  }

  @Sql(value = "timestamptz(date, time) -> timestamptz", volatility = STABLE)
  static long dateAtLocalTime(long date, long time, CallContext context) {
    return context.zone().toInstant(dateAtTime(date, time));
  }

  @Sql("+(time, date) -> timestamp")
  static long timeOnDate(long time, long date) {
    return Dates.timestamp(date, time);
  }

  @Sql({"+(date|timestamp, interval) -> timestamp"})
  static long add(long moment, Interval interval, CallContext context) {
    return Intervals.addTo(asTimestamp(moment, 0, context), interval, null);
  }

  @Sql("+(interval, date|timestamp) -> timestamp")
  static long addTo(Interval interval, long moment, CallContext context) {
    return Intervals.addTo(asTimestamp(moment, 1, context), interval, null);
  }

  @Sql("-(date|timestamp, interval) -> timestamp")
  static long subtract(long moment, Interval interval, CallContext context) {
    return add(moment, Intervals.negate(interval), context);
  }

  private static long asTimestamp(long moment, int argument, CallContext context) {
    return context.argumentType(argument).kind() == Kind.DATE ? dateToTimestamp(moment) : moment;
  }

  @Sql("date_add(timestamptz, interval, text) -> timestamptz")
  static long addInZone(long instant, Interval interval, Zone zone) {
    return Intervals.addTo(instant, interval, zone);
  }

  @Sql("date_subtract(timestamptz, interval, text) -> timestamptz")
  static long subtractInZone(long instant, Interval interval, Zone zone) {
    return Intervals.addTo(instant, Intervals.negate(interval), zone);
  }

  @Sql(value = "+ date_add(timestamptz, interval) -> timestamptz", volatility = STABLE)
  static long addInSession(long instant, Interval interval, CallContext context) {
    return addInZone(instant, interval, context.zone());
  }

  @Sql(value = "+(interval, timestamptz) -> timestamptz", volatility = STABLE)
  static long addToInSession(Interval interval, long instant, CallContext context) {
    return addInZone(instant, interval, context.zone());
  }

  @Sql(value = "- date_subtract(timestamptz, interval) -> timestamptz", volatility = STABLE)
  static long subtractInSession(long instant, Interval interval, CallContext context) {
    return subtractInZone(instant, interval, context.zone());
  }

  @Sql(value = "-(T, T) -> interval", each = "timestamp timestamptz")
  static Interval elapsed(long later, long earlier) {
    if (Dates.isInfinite(later) || Dates.isInfinite(earlier)) {
      if (later == earlier) {
        throw Intervals.outOfRange();
      }
      return Intervals.infinite(later > earlier ? 1 : -1);
    }
    Interval micros = Intervals.add(new Interval(0, 0, later), new Interval(0, 0, -earlier));
    return IntervalFunctions.justifyHours(micros);
  }

  @Sql("+(time, interval) -> time")
  static long addToTime(long time, Interval interval) {
    return Dates.timeOf(time + intervalToTime(interval));
  }

  @Sql("+(interval, time) -> time")
  static long addTime(Interval interval, long time) {
    return addToTime(time, interval);
  }

  @Sql("-(time, interval) -> time")
  static long subtractFromTime(long time, Interval interval) {
    return Dates.timeOf(time - intervalToTime(interval));
  }

  @Sql("-(time, time) -> interval")
  static Interval timeBetween(long later, long earlier) {
    return timeToInterval(later - earlier);
  }

  @Sql("$implicit(date) -> timestamp")
  static long dateToTimestamp(long date) {
    return Dates.timestamp(date, 0);
  }

  @Sql(value = "$implicit(date) -> timestamptz", volatility = STABLE)
  static long dateToInstant(long date, CallContext context) {
    return context.zone().toInstant(dateToTimestamp(date));
  }

  @Sql("$assignment(timestamp) -> date")
  static long timestampToDate(long timestamp) {
    return Dates.dayOf(timestamp);
  }

  @Sql("$assignment(timestamp) -> time")
  static @Nullable Long timestampToTime(long timestamp) {
    return Dates.isInfinite(timestamp) ? null : Dates.timeOf(timestamp);
  }

  @Sql(value = "$implicit(timestamp) -> timestamptz", volatility = STABLE)
  static long timestampToInstant(long timestamp, CallContext context) {
    return context.zone().toInstant(timestamp);
  }

  @Sql(value = "$assignment(timestamptz) -> timestamp", volatility = STABLE)
  static long instantToTimestamp(long instant, CallContext context) {
    return context.zone().toLocal(instant);
  }

  @Sql(value = "$assignment(timestamptz) -> date", volatility = STABLE)
  static long instantToDate(long instant, CallContext context) {
    return Dates.dayOf(context.zone().toLocal(instant));
  }

  @Sql(value = "$assignment(timestamptz) -> time", volatility = STABLE)
  static @Nullable Long instantToTime(long instant, CallContext context) {
    return timestampToTime(context.zone().toLocal(instant));
  }

  @Sql("$implicit(time) -> interval")
  static Interval timeToInterval(long time) {
    return new Interval(0, 0, time);
  }

  @Sql("$assignment(interval) -> time")
  static long intervalToTime(Interval interval) {
    if (interval.infiniteSign() != 0) {
      throw new OspreyException(
          SqlState.DATETIME_FIELD_OVERFLOW, "cannot convert infinite interval to time");
    }
    return Dates.timeOf(interval.micros());
  }

  @Sql(value = "$implicit(T) -> T", each = "time timestamp timestamptz")
  static long applyPrecision(long micros, CallContext context) {
    return Dates.roundToPrecision(micros, context.resultType());
  }

  @Sql("$implicit(interval) -> interval")
  static Interval applyModifier(Interval interval, CallContext context) {
    return Intervals.applyModifier(interval, context.resultType().modifier());
  }
}
