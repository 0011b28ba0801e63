package osprey.functions.time;

import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/// A date and time of day as some text gave them.
///
/// @param day since 1970, or an infinity
/// @param zone null if the text named none
public record Moment(long day, long time, @Nullable ZoneId zone) {
  public long toTimestamp() {
    return Dates.timestamp(day, time);
  }

  public long toInstant(Zone sessionZone) {
    long instant = (zone == null ? sessionZone : Zone.of(zone)).toInstant(toTimestamp());
    return Dates.isInfinite(instant) ? instant : Dates.plusMicros(instant, 0);
  }
}
