package osprey.functions.time;

import static osprey.functions.time.Dates.MICROS_PER_SECOND;

import osprey.functions.text.ByteSink;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.type.Type;

/// A `timetz`. Values sort by their time in UTC, and then from east to west.
///
/// @param time microseconds since local midnight
/// @param offset seconds east of Greenwich
public record ZonedTime(long time, int offset) {
  private static final int OFFSET_BITS = 22;
  private static final int OFFSET_BIAS = 1 << (OFFSET_BITS - 1);

  /// An offset that came from arithmetic is kept within this, so that it can be packed.
  private static final int MAX_OFFSET = 7 * 24 * 3600;

  public ZonedTime {
    if (offset < -MAX_OFFSET || offset > MAX_OFFSET) {
      throw offsetOutOfRange();
    }
  }

  public static ZonedTime unpack(long packed) {
    int offset = OFFSET_BIAS - (int) (packed & ((1 << OFFSET_BITS) - 1));
    return new ZonedTime((packed >> OFFSET_BITS) + offset * MICROS_PER_SECOND, offset);
  }

  /// The time of day at a finite instant.
  public static ZonedTime at(long instant, Zone zone) {
    return new ZonedTime(Dates.timeOf(zone.toLocal(instant)), zone.offsetAt(instant));
  }

  /// Takes the offset that the moment's zone, or else the session's, has on its day.
  public static ZonedTime of(Moment moment, Zone sessionZone) {
    Zone zone = moment.zone() == null ? sessionZone : Zone.of(moment.zone());
    return new ZonedTime(moment.time(), zone.offsetOfLocal(moment.toTimestamp()));
  }

  public static OspreyException offsetOutOfRange() {
    return new OspreyException(
        SqlState.INVALID_TIME_ZONE_DISPLACEMENT_VALUE, "time zone displacement out of range");
  }

  /// The value as a vector holds it.
  public long pack() {
    return (inUtc() << OFFSET_BITS) + OFFSET_BIAS - offset;
  }

  /// Microseconds since midnight in UTC, which may lie outside that day.
  public long inUtc() {
    return time - offset * MICROS_PER_SECOND;
  }

  public ZonedTime withTime(long newTime) {
    return new ZonedTime(newTime, offset);
  }

  /// The same instant, as clocks at another offset show it.
  public ZonedTime atOffset(int newOffset) {
    return new ZonedTime(Dates.timeOf(inUtc() + newOffset * MICROS_PER_SECOND), newOffset);
  }

  public ZonedTime roundedTo(Type type) {
    return withTime(Dates.roundMicros(time, type.modifier()));
  }

  public void print(ByteSink out) {
    DateTimePrinter.printTime(time, out);
    DateTimePrinter.printOffset(offset, out);
  }
}
