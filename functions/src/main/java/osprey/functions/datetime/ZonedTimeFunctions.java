package osprey.functions.datetime;

import static osprey.functions.call.Volatility.STABLE;
import static osprey.functions.time.Dates.MICROS_PER_SECOND;

import org.jspecify.annotations.Nullable;
import osprey.functions.call.CallContext;
import osprey.functions.call.Sql;
import osprey.functions.time.Dates;
import osprey.functions.time.Intervals;
import osprey.functions.time.Moment;
import osprey.functions.time.Zone;
import osprey.functions.time.ZonedTime;
import osprey.spi.session.SessionContext;
import osprey.spi.value.Interval;

/// The operators, casts and functions of `timetz`. A named zone has the offset it has at present.
public final class ZonedTimeFunctions {
  private ZonedTimeFunctions() {}

  @Sql(value = "current_time() -> timetz", volatility = STABLE)
  static long currentTime(CallContext context) {
    return ZonedTime.at(context.session().transactionStart(), context.zone()).pack();
  }

  @Sql("+(timetz, interval) -> timetz")
  static long add(long packed, Interval interval) {
    ZonedTime zoned = ZonedTime.unpack(packed);
    return zoned.withTime(DateTimeArithmetic.addToTime(zoned.time(), interval)).pack();
  }

  @Sql("+(interval, timetz) -> timetz")
  static long addTo(Interval interval, long packed) {
    return add(packed, interval);
  }

  @Sql("-(timetz, interval) -> timetz")
  static long subtract(long packed, Interval interval) {
    return add(packed, Intervals.negate(interval));
  }

  @Sql("+ timestamptz(date, timetz) -> timestamptz")
  static long dateAtTime(long date, long packed) {
    return Dates.timestamp(date, ZonedTime.unpack(packed).inUtc());
  }

  @Sql("+(timetz, date) -> timestamptz")
  static long timeOnDate(long packed, long date) {
    return dateAtTime(date, packed);
  }

  @Sql(value = "timezone(text, timetz) -> timetz", volatility = STABLE)
  static long inZone(Zone zone, long packed, SessionContext session) {
    return ZonedTime.unpack(packed).atOffset(zone.offsetAt(session.transactionStart())).pack();
  }

  @Sql(value = "timezone(timetz) -> timetz", volatility = STABLE)
  static long inSessionZone(long packed, CallContext context) {
    return inZone(context.zone(), packed, context.session());
  }

  @Sql("timezone(interval, timetz) -> timetz")
  static long atOffset(Interval offset, long packed) {
    long seconds = DateTimeFunctions.toLocalByOffset(offset, 0) / MICROS_PER_SECOND;
    return ZonedTime.unpack(packed)
        .atOffset(Math.clamp(seconds, Integer.MIN_VALUE, Integer.MAX_VALUE))
        .pack();
  }

  @Sql(value = "overlaps(timetz, timetz, timetz, timetz) -> bool", strict = false)
  static @Nullable Boolean overlaps(
      @Nullable Long start,
      @Nullable Long end,
      @Nullable Long otherStart,
      @Nullable Long otherEnd,
      CallContext context) {
    return DateTimeFunctions.overlaps(start, end, otherStart, otherEnd, context);
  }

  @Sql(value = "$implicit(time) -> timetz", volatility = STABLE)
  static long fromTime(long time, CallContext context) {
    Moment today = new Moment(DateTimeFunctions.currentDate(context), time, null);
    return ZonedTime.of(today, context.zone()).pack();
  }

  @Sql(value = "$assignment(timestamptz) -> timetz", volatility = STABLE)
  static @Nullable Long fromInstant(long instant, CallContext context) {
    return Dates.isInfinite(instant) ? null : ZonedTime.at(instant, context.zone()).pack();
  }

  @Sql("$assignment(timetz) -> time")
  static long toTime(long packed) {
    return ZonedTime.unpack(packed).time();
  }

  @Sql("$implicit(timetz) -> timetz")
  static long applyPrecision(long packed, CallContext context) {
    return ZonedTime.unpack(packed).roundedTo(context.resultType()).pack();
  }
}
