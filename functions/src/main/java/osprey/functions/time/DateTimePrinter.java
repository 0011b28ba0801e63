package osprey.functions.time;

import static osprey.functions.time.Dates.MICROS_PER_HOUR;
import static osprey.functions.time.Dates.MICROS_PER_MINUTE;
import static osprey.functions.time.Dates.MICROS_PER_SECOND;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import osprey.functions.text.ByteSink;

/// Writes dates, times and timestamps in a `DateStyle`.
public final class DateTimePrinter {
  private static final Pattern WHOLE_HOURS = Pattern.compile("[+-]\\d\\d(?= |$)");

  private final DateStyle style;

  public DateTimePrinter(DateStyle style) {
    this.style = style;
  }

  public void printDate(long epochDay, ByteSink out) {
    if (!printInfinity(epochDay, out)) {
      Dates.Civil date = Dates.civil(epochDay);
      printNumericDate(date, out);
      printEra(date, out);
    }
  }

  /// @param zone null for a timestamp without one
  public void printTimestamp(long timestamp, @Nullable Zone zone, ByteSink out) {
    if (printInfinity(timestamp, out)) {
      return;
    }
    long local = zone == null ? timestamp : zone.toLocal(timestamp);
    Dates.Civil date = Dates.civil(Dates.dayOf(local));
    if (style.output() == DateStyle.Output.POSTGRES) {
      String month = Dates.MONTH_NAMES.get(date.month() - 1).substring(0, 3);
      String day = "%02d".formatted(date.day());
      out.put(Dates.DAY_NAMES.get(Dates.dayOfWeek(Dates.dayOf(local))).substring(0, 3)).put(' ');
      out.put(style.order() == DateStyle.Order.DMY ? day + " " + month : month + " " + day)
          .put(' ');
      printTime(Dates.timeOf(local), out);
      out.put(' ').putPadded(date.yearOfEra(), 4);
    } else {
      printNumericDate(date, out);
      printTime(Dates.timeOf(local), out.put(' '));
    }
    if (zone != null && style.output() == DateStyle.Output.ISO) {
      printOffset(zone.offsetAt(timestamp), out);
    } else if (zone != null) {
      out.put(' ').put(zone.abbreviationAt(timestamp));
    }
    printEra(date, out);
  }

  /// With a `T` before the time and minutes in the offset, as JSON has it.
  public static void printIso8601(long timestamp, @Nullable Zone zone, ByteSink out) {
    ByteSink plain = new ByteSink();
    new DateTimePrinter(DateStyle.ISO).printTimestamp(timestamp, zone, plain);
    out.put(WHOLE_HOURS.matcher(plain.toString().replaceFirst(" ", "T")).replaceFirst("$0:00"));
  }

  /// `HH:MM:SS` and any fraction, of a span that is not negative.
  public static void printTime(long micros, ByteSink out) {
    out.putPadded(micros / MICROS_PER_HOUR, 2)
        .put(':')
        .putPadded(micros / MICROS_PER_MINUTE % 60, 2)
        .put(':');
    printSeconds(micros % MICROS_PER_MINUTE, 2, out);
  }

  static void printSeconds(long micros, int width, ByteSink out) {
    out.putPadded(micros / MICROS_PER_SECOND, width);
    if (micros % MICROS_PER_SECOND != 0) {
      out.put('.').putPadded(micros % MICROS_PER_SECOND, 6);
      while (out.array()[out.size() - 1] == '0') {
        out.truncate(out.size() - 1);
      }
    }
  }

  /// Hours, with minutes and seconds only where there are some.
  public static void printOffset(int offsetSeconds, ByteSink out) {
    int seconds = Math.abs(offsetSeconds);
    out.put(offsetSeconds < 0 ? '-' : '+').putPadded(seconds / 3600, 2);
    if (seconds % 3600 != 0) {
      out.put(':').putPadded(seconds / 60 % 60, 2);
    }
    if (seconds % 60 != 0) {
      out.put(':').putPadded(seconds % 60, 2);
    }
  }

  private void printNumericDate(Dates.Civil date, ByteSink out) {
    if (style.output() == DateStyle.Output.ISO) {
      out.putPadded(date.yearOfEra(), 4)
          .put('-')
          .putPadded(date.month(), 2)
          .put('-')
          .putPadded(date.day(), 2);
      return;
    }
    char separator =
        switch (style.output()) {
          case SQL -> '/';
          case GERMAN -> '.';
          case ISO, POSTGRES -> '-';
        };
    boolean dayFirst =
        style.order() == DateStyle.Order.DMY || style.output() == DateStyle.Output.GERMAN;
    out.putPadded(dayFirst ? date.day() : date.month(), 2).put(separator);
    out.putPadded(dayFirst ? date.month() : date.day(), 2)
        .put(separator)
        .putPadded(date.yearOfEra(), 4);
  }

  private static void printEra(Dates.Civil date, ByteSink out) {
    if (date.year() <= 0) {
      out.put(" BC");
    }
  }

  private static boolean printInfinity(long value, ByteSink out) {
    if (Dates.isInfinite(value)) {
      out.put(value > 0 ? "infinity" : "-infinity");
    }
    return Dates.isInfinite(value);
  }
}
