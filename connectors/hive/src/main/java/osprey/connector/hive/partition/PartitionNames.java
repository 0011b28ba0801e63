package osprey.connector.hive.partition;

import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import osprey.spi.connector.Filter;
import osprey.spi.type.Column;
import osprey.spi.type.Type;

/// A partition's name is its path, such as `year=2024/city=Las Vegas`, with some characters
/// escaped.
final class PartitionNames {
  private static final Pattern NEEDS_ESCAPE =
      Pattern.compile("[\\x00-\\x1f\\x7f\"#%'*/:=?\\\\{\\[\\]^]");
  private static final Pattern ESCAPE = Pattern.compile("%(\\p{XDigit}{2})");
  private static final int MAX_GUESSES = 500;
  private static final int MAX_PADDED_WIDTH = 4;

  private PartitionNames() {}

  static List<String> values(String name) {
    return Arrays.stream(name.split("/", -1))
        .map(part -> unescape(part.substring(part.indexOf('=') + 1)))
        .toList();
  }

  /// The names that the wanted partitions would have, if the filters give each key a few values.
  /// Looking those up costs the same however many partitions there are. Empty otherwise.
  ///
  /// @param keys by their position in the table, in order
  static List<String> guess(Map<Integer, Column> keys, List<Filter> filters) {
    List<String> names = List.of("");
    for (Map.Entry<Integer, Column> key : keys.entrySet()) {
      List<Object> values = fixedValues(key.getKey(), filters);
      List<String> parts =
          values.stream()
              .limit(MAX_GUESSES + 1)
              .flatMap(value -> spellings(key.getValue().type(), value))
              .map(value -> escape(key.getValue().name()) + "=" + escape(value))
              .distinct()
              .toList();
      if (values.size() > MAX_GUESSES || (long) names.size() * parts.size() > MAX_GUESSES) {
        return List.of();
      }
      names =
          names.stream()
              .flatMap(
                  prefix ->
                      parts.stream().map(part -> prefix.isEmpty() ? part : prefix + "/" + part))
              .toList();
    }
    return names;
  }

  private static List<Object> fixedValues(int column, List<Filter> filters) {
    return filters.stream()
        .map(
            filter ->
                switch (filter) {
                  case Filter.Compare compare
                      when compare.column() == column
                          && compare.operator() == Filter.Operator.EQUAL ->
                      List.of(compare.value());
                  case Filter.In in when in.column() == column -> in.values();
                  case Filter.And and -> fixedValues(column, and.parts());
                  default -> List.of();
                })
        .filter(values -> !values.isEmpty())
        .min(Comparator.comparingInt(List::size))
        .orElse(List.of());
  }

  /// Folders that other programs made keep their own spelling of a number or a date: `month=01`.
  private static Stream<String> spellings(Type type, Object value) {
    return switch (type.kind()) {
      case TEXT -> Stream.of(value.toString()).filter(text -> !text.isEmpty());
      case INT2, INT4, INT8 ->
          IntStream.rangeClosed(1, MAX_PADDED_WIDTH)
              .mapToObj(width -> String.format(Locale.ROOT, "%0" + width + "d", (Long) value));
      case DATE ->
          Stream.of("uuuu-MM-dd", "uuuu-M-d")
              .map(
                  pattern ->
                      DateTimeFormatter.ofPattern(pattern, Locale.ROOT)
                          .format(
                              LocalDate.ofEpochDay(
                                  Math.clamp((Long) value, Integer.MIN_VALUE, Integer.MAX_VALUE))));
      default -> Stream.empty();
    };
  }

  private static String escape(String text) {
    return NEEDS_ESCAPE
        .matcher(text)
        .replaceAll(match -> "%%%02X".formatted((int) match.group().charAt(0)));
  }

  private static String unescape(String text) {
    return text.indexOf('%') < 0
        ? text
        : ESCAPE
            .matcher(text)
            .replaceAll(
                match ->
                    Matcher.quoteReplacement(
                        Character.toString(HexFormat.fromHexDigits(match.group(1)))));
  }
}
