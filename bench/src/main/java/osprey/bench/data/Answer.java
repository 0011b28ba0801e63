package osprey.bench.data;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Timestamp;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// The reference rows of a query, as text.
public record Answer(List<List<String>> rows) {
  private static final double RELATIVE_TOLERANCE = 1e-6;
  private static final Pattern INTEGER = Pattern.compile("-?\\d+");
  private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?(E[-+]?\\d+)?");

  public static Answer of(List<@Nullable Object[]> rows) {
    return new Answer(
        rows.stream().map(row -> Arrays.stream(row).map(Answer::text).toList()).toList());
  }

  public static Answer read(Path file) throws IOException {
    return new Answer(
        Files.readAllLines(file).stream().map(line -> List.of(line.split("\t", -1))).toList());
  }

  public void write(Path file) throws IOException {
    Files.write(file, rows.stream().map(row -> String.join("\t", row)).toList());
  }

  /// Compares in order, and describes the first difference. Keys and counts must be exact; other
  /// numbers may differ by one part in a million.
  ///
  /// @param allowRounding also accept a decimal that equals the reference rounded to its own scale
  public Optional<String> difference(List<@Nullable Object[]> actual, boolean allowRounding) {
    if (actual.size() != rows.size()) {
      return Optional.of("%d rows, expected %d".formatted(actual.size(), rows.size()));
    }
    for (int row = 0; row < rows.size(); row++) {
      @Nullable Object[] values = actual.get(row);
      List<String> expected = rows.get(row);
      if (values.length != expected.size()) {
        return Optional.of("%d columns, expected %d".formatted(values.length, expected.size()));
      }
      for (int column = 0; column < values.length; column++) {
        if (!matches(values[column], expected.get(column), allowRounding)) {
          return Optional.of(
              "row %d column %d is %s, expected %s"
                  .formatted(row + 1, column + 1, text(values[column]), expected.get(column)));
        }
      }
    }
    return Optional.empty();
  }

  private static boolean matches(@Nullable Object actual, String expected, boolean allowRounding) {
    String text = text(actual);
    if (!(actual instanceof Number)
        || !NUMBER.matcher(text).matches()
        || !NUMBER.matcher(expected).matches()) {
      return text.equals(expected);
    }
    BigDecimal value = new BigDecimal(text);
    BigDecimal reference = new BigDecimal(expected);
    if (INTEGER.matcher(expected).matches()) {
      return value.compareTo(reference) == 0;
    }
    if (allowRounding
        && actual instanceof BigDecimal
        && reference.setScale(value.scale(), RoundingMode.HALF_UP).compareTo(value) == 0) {
      return true;
    }
    return value.subtract(reference).abs().doubleValue()
        <= RELATIVE_TOLERANCE * reference.abs().doubleValue();
  }

  private static String text(@Nullable Object value) {
    return switch (value) {
      case null -> "\\N";
      case Timestamp timestamp -> timestamp.toLocalDateTime().toString();
      default -> value.toString();
    };
  }
}
