package osprey.catalog.system;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import osprey.spi.connector.Filter;
import osprey.spi.session.SessionContext;
import osprey.spi.type.Column;
import osprey.spi.value.Values;

/// One pass over a system table. The filters let it leave out rows that are costly to make; the
/// engine tests the rest again.
public record SystemScan(SessionContext session, List<Column> columns, List<Filter> filters) {

  /// The only values of a column that wanted rows can have, if the filters list them.
  public Optional<List<Object>> listedValues(String columnName) {
    int position = positionOf(columns, columnName);
    for (Filter filter : filters) {
      if (filter instanceof Filter.In(int column, List<Object> values) && column == position) {
        return Optional.of(values.stream().distinct().toList());
      }
      if (filter instanceof Filter.Compare(int column, Filter.Operator operator, Object value)
          && column == position
          && operator == Filter.Operator.EQUAL) {
        return Optional.of(List.of(value));
      }
    }
    return Optional.empty();
  }

  /// Tells whether a wanted row can have a given value, not NULL, in a column.
  public Predicate<Object> wanted(String columnName) {
    int position = positionOf(columns, columnName);
    if (filters.isEmpty()) {
      return _ -> true;
    }
    Predicate<Object> test = test(new Filter.And(filters), position);
    return value -> test.test(Cells.box(columns.get(position).type(), value));
  }

  static int positionOf(List<Column> columns, String name) {
    for (int position = 0; position < columns.size(); position++) {
      if (columns.get(position).name().equals(name)) {
        return position;
      }
    }
    throw new IllegalArgumentException("no column " + name);
  }

  private static Predicate<Object> test(Filter filter, int position) {
    return switch (filter) {
      case Filter.Compare(int column, Filter.Operator operator, Object bound) ->
          value -> column != position || holds(operator, Values.compare(value, bound));
      case Filter.In(int column, List<Object> values) -> {
        Set<Object> members = new HashSet<>(values);
        yield value -> column != position || members.contains(value);
      }
      case Filter.IsNull(int column) -> _ -> column != position;
      case Filter.IsNotNull _ -> _ -> true;
      case Filter.And(List<Filter> parts) ->
          parts.stream().map(part -> test(part, position)).reduce(_ -> true, Predicate::and);
      case Filter.Or(List<Filter> parts) ->
          parts.stream().map(part -> test(part, position)).reduce(_ -> false, Predicate::or);
    };
  }

  private static boolean holds(Filter.Operator operator, int order) {
    return switch (operator) {
      case EQUAL -> order == 0;
      case NOT_EQUAL -> order != 0;
      case LESS -> order < 0;
      case LESS_OR_EQUAL -> order <= 0;
      case GREATER -> order > 0;
      case GREATER_OR_EQUAL -> order >= 0;
    };
  }
}
