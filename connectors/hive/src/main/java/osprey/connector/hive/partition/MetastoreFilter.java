package osprey.connector.hive.partition;

import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import osprey.spi.connector.Filter;
import osprey.spi.type.Column;
import osprey.spi.type.Storage;
import osprey.spi.type.Type;

/// Writes filters on partition keys in the metastore's filter language.
///
/// The text passes every partition that the filters pass, and may pass more. A test is left out
/// where the metastore's database could judge it differently from SQL, as in the order of strings.
///
/// @param keys by their position in the table
record MetastoreFilter(Map<Integer, Column> keys) {
  /// The metastore turns each alternative into a term of one SQL statement.
  private static final int MAX_ALTERNATIVES = 50;

  private static final Pattern PLAIN_NAME = Pattern.compile("[a-z][a-z0-9_]*");

  /// The language's escapes differ between versions, so text that needs one is not sent. Nor is
  /// text that starts like a date, which the metastore may parse as one and spell anew.
  private static final Pattern PLAIN_TEXT = Pattern.compile("(?!\\d{4}-\\d)[^\"'\\\\\\p{Cntrl}]+");

  /// Outside these years the metastore's calendar or spelling of a date differs from ours.
  private static final long FIRST_DAY = LocalDate.of(1900, 1, 1).toEpochDay();

  private static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();

  Optional<String> text(Filter filter) {
    return switch (filter) {
      case Filter.Compare compare -> comparison(compare);
      case Filter.In(int column, List<Object> values) ->
          anyOf(
              values.stream()
                  .map(value -> new Filter.Compare(column, Filter.Operator.EQUAL, value))
                  .toList());
      case Filter.And(List<Filter> parts) ->
          join(parts.stream().flatMap(part -> text(part).stream()).toList(), " and ");
      case Filter.Or(List<Filter> parts) -> anyOf(parts);
      case Filter.IsNull _, Filter.IsNotNull _ -> Optional.empty();
    };
  }

  private Optional<String> anyOf(List<? extends Filter> parts) {
    if (parts.size() > MAX_ALTERNATIVES) {
      return Optional.empty();
    }
    List<String> terms = parts.stream().flatMap(part -> text(part).stream()).toList();
    return terms.size() == parts.size() ? join(terms, " or ") : Optional.empty();
  }

  private static Optional<String> join(List<String> terms, String operator) {
    return terms.size() > 1
        ? Optional.of("(" + String.join(operator, terms) + ")")
        : terms.stream().findFirst();
  }

  private Optional<String> comparison(Filter.Compare compare) {
    Column key = keys.get(compare.column());
    if (key == null || !PLAIN_NAME.matcher(key.name()).matches()) {
      return Optional.empty();
    }
    return literal(key.type(), compare)
        .map(
            literal -> {
              String pattern =
                  switch (compare.operator()) {
                    // Hive 4 tests equality on the spelling, and so would miss month=01 for month =
                    // 1.
                    case EQUAL ->
                        key.type().storage() == Storage.BYTES
                            ? "%1$s = %2$s"
                            : "(%1$s >= %2$s and %1$s <= %2$s)";
                    case NOT_EQUAL -> "%s <> %s";
                    case LESS -> "%s < %s";
                    case LESS_OR_EQUAL -> "%s <= %s";
                    case GREATER -> "%s > %s";
                    case GREATER_OR_EQUAL -> "%s >= %s";
                  };
              return pattern.formatted(key.name(), literal);
            });
  }

  private static Optional<String> literal(Type type, Filter.Compare compare) {
    return switch (type.kind()) {
      case INT2, INT4, INT8 -> Optional.of(compare.value().toString());
      case DATE ->
          Optional.of((Long) compare.value())
              .filter(day -> day >= FIRST_DAY && day <= LAST_DAY)
              .map(day -> '"' + LocalDate.ofEpochDay(day).toString() + '"');
      case TEXT, VARCHAR ->
          Optional.of(compare.value().toString())
              .filter(
                  text ->
                      compare.operator() == Filter.Operator.EQUAL
                          && PLAIN_TEXT.matcher(text).matches())
              .map(text -> '"' + text + '"');
      default -> Optional.empty();
    };
  }
}
