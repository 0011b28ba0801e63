package osprey.spi.type;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/// What the modifier of an `interval` says, as in `interval day to second(3)`.
///
/// @param fields from the largest to the smallest
/// @param precision digits after the seconds' point, or -1
public record IntervalModifier(List<Field> fields, int precision) {
  private static final int NO_PRECISION = 0xffff;

  public enum Field {
    YEAR(2),
    MONTH(1),
    DAY(3),
    HOUR(10),
    MINUTE(11),
    SECOND(12);

    /// The field's bit in the upper half of PostgreSQL's modifier.
    private final int bit;

    Field(int bit) {
      this.bit = bit;
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public static IntervalModifier of(int modifier) {
    int precision = modifier & NO_PRECISION;
    return new IntervalModifier(
        Arrays.stream(Field.values())
            .filter(field -> (modifier >> 16 >> field.bit & 1) != 0)
            .toList(),
        precision == NO_PRECISION ? -1 : precision);
  }

  public Field smallest() {
    return fields.isEmpty() ? Field.SECOND : fields.getLast();
  }

  /// What follows `interval` in the type's name.
  @Override
  public String toString() {
    String digits = precision < 0 ? "" : "(" + precision + ")";
    if (fields.isEmpty() || fields.size() == Field.values().length) {
      return digits;
    }
    return " " + fields.getFirst() + (fields.size() > 1 ? " to " + smallest() : "") + digits;
  }
}
