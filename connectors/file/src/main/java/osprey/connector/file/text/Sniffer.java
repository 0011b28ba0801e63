package osprey.connector.file.text;

import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import osprey.connector.file.records.FileHead;
import osprey.connector.file.records.FileHead.Line;
import osprey.connector.file.records.TypeGuess;
import osprey.spi.type.Type;
import osprey.spi.value.Bytes;

/// Works out the delimiter and header of a file whose columns are not declared.
///
/// @param names the header's, made distinct, or `column1` and so on
record Sniffer(Dialect dialect, int dataStart, List<String> names) {
  /// These win a tie with the bare ones, as the space is then in every field but the first.
  private static final List<String> SPACED_DELIMITERS = List.of(", ", "; ");

  /// @param header whether there is one; empty to tell from the file
  static Sniffer of(
      Dialect given,
      boolean guessDelimiter,
      Optional<Boolean> header,
      FileHead head,
      int start,
      Supplier<TypeGuess> guesses) {
    List<Line> lines = Header.firstLines(head, given.syntax(head), start);
    Dialect dialect =
        !guessDelimiter
            ? given
            : Stream.concat(SPACED_DELIMITERS.stream(), Diagnosis.COMMON_DELIMITERS.stream())
                .map(given::withDelimiter)
                .max(Comparator.comparingLong(candidate -> fit(candidate, head, lines)))
                .orElseThrow();
    List<List<String>> rows =
        lines.stream().map(line -> Header.fields(dialect, head, line)).toList();
    if (rows.isEmpty()) {
      return new Sniffer(dialect, start, List.of());
    }
    int width = usualWidth(rows);
    int first =
        IntStream.range(0, rows.size())
            .filter(row -> !isTitle(rows.get(row), width))
            .findFirst()
            .orElse(0);
    if (header.orElseGet(() -> looksLikeHeader(rows.get(first), guesses))) {
      return new Sniffer(dialect, lines.get(first).next(), distinct(rows.get(first)));
    }
    return new Sniffer(dialect, start, distinct(Collections.nCopies(width, "")));
  }

  /// Prefers the delimiter that cuts the most lines alike, and then the one that cuts more fields.
  private static long fit(Dialect dialect, FileHead head, List<Line> lines) {
    List<List<String>> rows =
        lines.stream().map(line -> Header.fields(dialect, head, line)).toList();
    int width = usualWidth(rows);
    return width < 2 ? 0 : (rows.stream().filter(row -> row.size() == width).count() << 32) + width;
  }

  private static int usualWidth(List<List<String>> rows) {
    return rows.stream()
        .collect(Collectors.groupingBy(List::size, Collectors.counting()))
        .entrySet()
        .stream()
        .max(Map.Entry.<Integer, Long>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
        .map(Map.Entry::getKey)
        .orElse(0);
  }

  private static boolean isTitle(List<String> row, int width) {
    return width > 1 && row.stream().skip(1).allMatch(String::isBlank);
  }

  /// No name is a number, a date or a truth value.
  private static boolean looksLikeHeader(List<String> row, Supplier<TypeGuess> guesses) {
    return row.stream()
        .allMatch(
            field -> {
              TypeGuess guess = guesses.get();
              guess.add(Bytes.of(field));
              return guess.type().equals(Type.TEXT) && !field.matches("[-+]?\\d[\\d.,/: -]*");
            });
  }

  private static List<String> distinct(List<String> header) {
    Set<String> names = new LinkedHashSet<>();
    for (String field : header) {
      String name = field.isBlank() ? "column" + (names.size() + 1) : field.strip();
      String unique = name;
      for (int suffix = names.size() + 1; !names.add(unique); suffix++) {
        unique = name + "_" + suffix;
      }
    }
    return List.copyOf(names);
  }
}
