package osprey.connector.hive.partition;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import osprey.spi.connector.Filter;
import osprey.spi.type.Column;
import osprey.spi.type.Kind;
import osprey.spi.value.Values;

/// Tests a partition's key values against a scan's filters, those from joins among them. A test of
/// any other column passes.
public final class KeyFilter implements Predicate<List<@Nullable Object>> {
  private final Map<Integer, Integer> keyOfColumn = new HashMap<>();
  private final Predicate<List<@Nullable Object>> all;

  /// `keys` are all the partition keys, in order, by the positions that the filters know them by.
  public KeyFilter(Map<Integer, Column> keys, List<Filter> filters) {
    int key = 0;
    for (Map.Entry<Integer, Column> entry : keys.entrySet()) {
      // Padding does not count in a comparison of char(n), but does in one of bytes.
      if (entry.getValue().type().kind() != Kind.BPCHAR) {
        keyOfColumn.put(entry.getKey(), key);
      }
      key++;
    }
    all = compile(new Filter.And(filters), keyOfColumn);
  }

  @Override
  public boolean test(List<@Nullable Object> values) {
    return all.test(values);
  }

  private static Predicate<List<@Nullable Object>> compile(
      Filter filter, Map<Integer, Integer> keys) {
    return switch (filter) {
      case Filter.Compare(int column, Filter.Operator operator, Object bound) ->
          on(
              keys.get(column),
              value -> value != null && holds(operator, Values.compare(value, bound)));
      case Filter.In(int column, List<Object> values) -> {
        Set<Object> sorted = new TreeSet<>(Values::compare);
        sorted.addAll(keys.containsKey(column) ? values : List.of());
        yield on(keys.get(column), value -> value != null && sorted.contains(value));
      }
      case Filter.IsNull(int column) -> on(keys.get(column), Objects::isNull);
      case Filter.IsNotNull(int column) -> on(keys.get(column), Objects::nonNull);
      case Filter.And(List<Filter> parts) -> {
        List<Predicate<List<@Nullable Object>>> tests =
            parts.stream().map(part -> compile(part, keys)).toList();
        yield values -> tests.stream().allMatch(test -> test.test(values));
      }
      case Filter.Or(List<Filter> parts) -> {
        List<Predicate<List<@Nullable Object>>> tests =
            parts.stream().map(part -> compile(part, keys)).toList();
        yield values -> tests.stream().anyMatch(test -> test.test(values));
      }
    };
  }

  private static Predicate<List<@Nullable Object>> on(
      @Nullable Integer key, Predicate<@Nullable Object> test) {
    return values -> key == null || test.test(values.get(key));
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
