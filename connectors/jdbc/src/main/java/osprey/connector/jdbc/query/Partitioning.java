package osprey.connector.jdbc.query;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import osprey.connector.file.format.Options;
import osprey.connector.jdbc.remote.RemoteTable;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.type.Type;
import osprey.spi.value.Bytes;

/// The options PARTITION_BY, RANGE and INTERVAL, which cut a table into pieces to read in parallel.
/// Every row is in exactly one piece, whatever the range.
///
/// @param values the bounds between the pieces, or the values that each have a piece
public record Partitioning(String column, boolean enumerated, List<Parameter> values) {
  private static final int MAX_VALUES = 1000;
  private static final String RANGE = "range";
  private static final String INTERVAL = "interval";
  private static final Pattern PARTITION_BY = Pattern.compile("(?i)(.+):(int|date|enum)");
  private static final Pattern DATE_INTERVAL =
      Pattern.compile("(?i)([1-9]\\d{0,5}):(year|month|day)");

  public static Optional<Partitioning> of(Options options) {
    Optional<String> by = options.text("partition_by");
    if (by.isEmpty()) {
      if (options.has(RANGE) || options.has(INTERVAL)) {
        throw missing("RANGE and INTERVAL need the option PARTITION_BY");
      }
      return Optional.empty();
    }
    // An OPTIONS clause takes it for a list of columns, and quotes it.
    Matcher parts = PARTITION_BY.matcher(by.get().replace("\"", ""));
    if (!parts.matches()) {
      throw options.invalid("partition_by", "column:int, column:date or column:enum");
    }
    String kind = parts.group(2).toLowerCase(Locale.ROOT);
    boolean enumerated = kind.equals("enum");
    if (!options.has(RANGE) || (!options.has(INTERVAL) && !enumerated)) {
      throw missing("PARTITION_BY needs the option RANGE and, but for an enum, INTERVAL");
    }
    List<String> range = List.of(options.text(RANGE).orElseThrow().split(":", -1));
    List<Parameter> values =
        enumerated
            ? range.stream()
                .distinct()
                .map(value -> new Parameter(Type.TEXT, Bytes.of(value)))
                .toList()
            : bounds(range, kind.equals("date"), options);
    if (values.size() > MAX_VALUES) {
      throw new OspreyException(
          SqlState.PROGRAM_LIMIT_EXCEEDED,
          "RANGE may be cut into at most %d partitions".formatted(MAX_VALUES));
    }
    return Optional.of(new Partitioning(parts.group(1), enumerated, values));
  }

  private static List<Parameter> bounds(List<String> range, boolean dates, Options options) {
    Function<String, Long> parser =
        dates ? text -> LocalDate.parse(text).toEpochDay() : Long::valueOf;
    List<Long> ends;
    try {
      ends = range.stream().map(parser).toList();
    } catch (NumberFormatException | DateTimeException _) {
      ends = List.of();
    }
    if (ends.size() != 2 || ends.getFirst() > ends.getLast()) {
      throw options.invalid(RANGE, dates ? "first:last, as yyyy-MM-dd" : "lowest:highest");
    }
    long last = ends.getLast();
    UnaryOperator<Long> next = dates ? dateStep(options) : integerStep(options);
    return Stream.concat(
            Stream.iterate(ends.getFirst(), bound -> bound < last, next).limit(MAX_VALUES),
            Stream.of(last))
        .map(bound -> new Parameter(dates ? Type.DATE : Type.INT8, bound))
        .toList();
  }

  private static UnaryOperator<Long> integerStep(Options options) {
    long step = options.number(INTERVAL, 1, 1, Long.MAX_VALUE);
    return bound -> bound > Long.MAX_VALUE - step ? Long.MAX_VALUE : bound + step;
  }

  private static UnaryOperator<Long> dateStep(Options options) {
    Matcher parts = DATE_INTERVAL.matcher(options.text(INTERVAL).orElseThrow());
    if (!parts.matches()) {
      throw options.invalid(INTERVAL, "n:year, n:month or n:day");
    }
    ChronoUnit unit = ChronoUnit.valueOf(parts.group(2).toUpperCase(Locale.ROOT) + "S");
    int count = Integer.parseInt(parts.group(1));
    return day -> LocalDate.ofEpochDay(day).plus(count, unit).toEpochDay();
  }

  private static OspreyException missing(String message) {
    return new OspreyException(SqlState.INVALID_PARAMETER_VALUE, message);
  }

  /// The condition of each piece.
  public List<Clause> conditions(RemoteTable table) {
    String name = table.column(column).reference();
    List<Clause> pieces = new ArrayList<>();
    if (enumerated) {
      for (int i = 0; i < values.size(); i++) {
        // A collation may take two of the values for one, and its rows must be read once.
        Clause notEarlier = i == 0 ? Clause.NONE : Clause.in(name, "NOT IN", values.subList(0, i));
        pieces.add(Clause.all(List.of(Clause.of(name + " = ?", values.get(i)), notEarlier)));
      }
      pieces.add(Clause.in(name, "NOT IN", values));
    } else {
      pieces.add(Clause.of(name + " < ?", values.getFirst()));
      for (int i = 1; i < values.size(); i++) {
        pieces.add(
            Clause.of(
                "%s >= ? AND %s < ?".formatted(name, name), values.get(i - 1), values.get(i)));
      }
      pieces.add(Clause.of(name + " >= ?", values.getLast()));
    }
    pieces.add(Clause.of(name + " IS NULL"));
    return pieces;
  }
}
