package osprey.spi.value;

import java.io.Serializable;

/// An `interval`. Comparison takes a month as 30 days and a day as 24 hours, as PostgreSQL does.
public record Interval(int months, int days, long micros)
    implements Comparable<Interval>, Serializable {
  private static final long MICROS_PER_DAY = 86_400_000_000L;

  private long wholeDays() {
    return months * 30L + days + Math.floorDiv(micros, MICROS_PER_DAY);
  }

  private long microsOfDay() {
    return Math.floorMod(micros, MICROS_PER_DAY);
  }

  @Override
  public int compareTo(Interval other) {
    int byDays = Long.compare(wholeDays(), other.wholeDays());
    return byDays != 0 ? byDays : Long.compare(microsOfDay(), other.microsOfDay());
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Interval that && compareTo(that) == 0;
  }

  @Override
  public int hashCode() {
    return Long.hashCode(wholeDays() * MICROS_PER_DAY + microsOfDay());
  }
}
