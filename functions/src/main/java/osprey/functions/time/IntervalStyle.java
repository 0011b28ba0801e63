package osprey.functions.time;

import static osprey.functions.time.Dates.MICROS_PER_MINUTE;
import static osprey.functions.time.Dates.MICROS_PER_SECOND;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import osprey.functions.text.ByteSink;
import osprey.spi.value.Interval;

/// The values of the `IntervalStyle` setting, and how each writes an interval.
public enum IntervalStyle {
  POSTGRES,
  POSTGRES_VERBOSE,
  SQL_STANDARD,
  ISO_8601;

  public static IntervalStyle of(String setting) {
    return valueOf(setting.toUpperCase(Locale.ROOT));
  }

  public void print(Interval interval, ByteSink out) {
    if (interval.infiniteSign() != 0) {
      out.put(interval.infiniteSign() > 0 ? "infinity" : "-infinity");
      return;
    }
    switch (this) {
      case POSTGRES -> printPostgres(interval, out);
      case POSTGRES_VERBOSE -> printVerbose(interval, out);
      case SQL_STANDARD -> printStandard(interval, out);
      case ISO_8601 -> printIso(interval, out);
    }
  }

  /// Years, months, days, hours and minutes.
  private static long[] wholeFields(Interval interval) {
    long minutes = interval.micros() / MICROS_PER_MINUTE;
    return new long[] {
      interval.months() / 12, interval.months() % 12, interval.days(), minutes / 60, minutes % 60
    };
  }

  private static void printPostgres(Interval interval, ByteSink out) {
    List<String> names = List.of(" year", " mon", " day");
    long[] fields = wholeFields(interval);
    String separator = "";
    boolean afterNegative = false;
    for (int i = 0; i < names.size(); i++) {
      if (fields[i] != 0) {
        out.put(separator).put(afterNegative && fields[i] > 0 ? "+" : "").putDecimal(fields[i]);
        out.put(names.get(i)).put(fields[i] == 1 ? "" : "s");
        separator = " ";
        afterNegative = fields[i] < 0;
      }
    }
    if (interval.micros() != 0 || separator.isEmpty()) {
      out.put(separator).put(interval.micros() < 0 ? "-" : afterNegative ? "+" : "");
      printClock(interval, 2, out);
    }
  }

  private static void printVerbose(Interval interval, ByteSink out) {
    List<String> names = List.of(" year", " mon", " day", " hour", " min");
    long[] fields = wholeFields(interval);
    long micros = interval.micros() % MICROS_PER_MINUTE;
    int sign =
        Long.signum(Arrays.stream(fields).filter(field -> field != 0).findFirst().orElse(micros));
    out.put(sign == 0 ? "@ 0" : "@");
    for (int i = 0; i < fields.length; i++) {
      if (fields[i] != 0) {
        out.put(' ')
            .putDecimal(fields[i] * sign)
            .put(names.get(i))
            .put(fields[i] * sign == 1 ? "" : "s");
      }
    }
    if (micros != 0) {
      DateTimePrinter.printSeconds(Math.abs(micros), 1, out.put(micros * sign < 0 ? " -" : " "));
      out.put(Math.abs(micros) == MICROS_PER_SECOND ? " sec" : " secs");
    }
    out.put(sign < 0 ? " ago" : "");
  }

  private static void printStandard(Interval interval, ByteSink out) {
    long months = Math.abs((long) interval.months());
    long days = Math.abs((long) interval.days());
    boolean negative = interval.months() < 0 || interval.days() < 0 || interval.micros() < 0;
    boolean positive = interval.months() > 0 || interval.days() > 0 || interval.micros() > 0;
    if ((negative && positive) || (months != 0 && (days != 0 || interval.micros() != 0))) {
      out.put(interval.months() < 0 ? '-' : '+')
          .putDecimal(months / 12)
          .put('-')
          .putDecimal(months % 12);
      out.put(interval.days() < 0 ? " -" : " +").putDecimal(days);
      printClock(interval, 1, out.put(interval.micros() < 0 ? " -" : " +"));
    } else if (!negative && !positive) {
      out.put('0');
    } else if (months != 0) {
      out.put(negative ? "-" : "").putDecimal(months / 12).put('-').putDecimal(months % 12);
    } else {
      printClock(interval, 1, out.put(negative ? "-" : "").put(days == 0 ? "" : days + " "));
    }
  }

  private static void printIso(Interval interval, ByteSink out) {
    long[] fields = wholeFields(interval);
    long micros = interval.micros() % MICROS_PER_MINUTE;
    boolean zero = interval.months() == 0 && interval.days() == 0 && interval.micros() == 0;
    out.put(zero ? "PT0S" : "P");
    for (int i = 0; i < fields.length; i++) {
      out.put(i == 3 && interval.micros() != 0 ? "T" : "");
      if (fields[i] != 0) {
        out.putDecimal(fields[i]).put("YMDHM".charAt(i));
      }
    }
    if (micros != 0) {
      DateTimePrinter.printSeconds(Math.abs(micros), 1, out.put(micros < 0 ? "-" : ""));
      out.put('S');
    }
  }

  private static void printClock(Interval interval, int hourDigits, ByteSink out) {
    long minutes = Math.abs(interval.micros() / MICROS_PER_MINUTE);
    out.putPadded(minutes / 60, hourDigits).put(':').putPadded(minutes % 60, 2).put(':');
    DateTimePrinter.printSeconds(Math.abs(interval.micros() % MICROS_PER_MINUTE), 2, out);
  }
}
