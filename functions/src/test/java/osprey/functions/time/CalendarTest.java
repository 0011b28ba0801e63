package osprey.functions.time;

import static org.assertj.core.api.Assertions.assertThat;
import static osprey.functions.time.Dates.MICROS_PER_SECOND;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.IsoFields;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/// The calendar and the zones agree with `java.time`.
class CalendarTest {
  private final Random random = new Random(1);

  @Test
  void days() {
    for (int round = 0; round < 20_000; round++) {
      LocalDate date =
          LocalDate.ofEpochDay(random.nextInt(-2_440_588, round % 2 == 0 ? 30_000 : 2_000_000_000));
      long day = date.toEpochDay();

      assertThat(Dates.civil(day))
          .isEqualTo(new Dates.Civil(date.getYear(), date.getMonthValue(), date.getDayOfMonth()));
      assertThat(Dates.epochDay(date.getYear(), date.getMonthValue(), date.getDayOfMonth()))
          .isEqualTo(day);
      assertThat(Dates.isoWeek(day)).isEqualTo(date.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR));
      assertThat(Dates.plusMonths(day, -13)).isEqualTo(date.minusMonths(13).toEpochDay());
    }
  }

  @Test
  void offsetsThroughAYearOfChanges() {
    for (String name : List.of("America/New_York", "Australia/Lord_Howe", "UTC")) {
      ZoneId id = ZoneId.of(name);
      Zone zone = Zone.of(id);
      for (LocalDateTime local = LocalDateTime.of(2024, 1, 1, 0, 0);
          local.getYear() == 2024;
          local = local.plusMinutes(45)) {
        ZonedDateTime expected = local.atZone(id).withLaterOffsetAtOverlap();
        long instant = zone.toInstant(local.toEpochSecond(ZoneOffset.UTC) * MICROS_PER_SECOND);

        assertThat(instant).isEqualTo(expected.toEpochSecond() * MICROS_PER_SECOND);
        assertThat(zone.offsetAt(instant)).isEqualTo(expected.getOffset().getTotalSeconds());
      }
    }
  }
}
