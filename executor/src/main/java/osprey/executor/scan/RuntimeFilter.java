package osprey.executor.scan;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import osprey.executor.expression.Selector;
import osprey.executor.key.BloomFilter;
import osprey.executor.key.KeyBitmap;
import osprey.executor.key.KeyFilter;
import osprey.executor.key.KeyHasher;
import osprey.executor.key.WordRange;
import osprey.functions.loop.Ordering;
import osprey.spi.connector.Filter;
import osprey.spi.memory.Reservation;
import osprey.spi.type.Type;
import osprey.spi.vector.Batch;
import osprey.spi.vector.FlatVector;
import osprey.spi.vector.Gatherer;
import osprey.spi.vector.LongVector;

/// What a scan knows of the values that a join's build side has for one key, NULL aside.
///
/// @param bounds the least and the greatest value, or nothing
/// @param values every value if they are few, or else nothing
public record RuntimeFilter(
    Type type, KeyFilter members, List<Object> bounds, List<Object> values) {
  /// A source tests each of these against its statistics, so they must be few.
  private static final int MAX_LISTED_VALUES = 64;

  /// @param bitmap the values' bitmap, if they have one
  public static RuntimeFilter of(
      FlatVector keys, int count, Type type, @Nullable KeyBitmap bitmap, Reservation reservation) {
    KeyFilter members = bitmap != null ? bitmap : new BloomFilter(keys, count, type, reservation);
    List<Object> bounds = List.of();
    if (keys instanceof LongVector longs
        && WordRange.of(longs, count) instanceof WordRange(long min, long max)
        && min <= max) {
      bounds = List.of(min, max);
    }
    Set<Object> values = new LinkedHashSet<>();
    for (int row = 0; count <= MAX_LISTED_VALUES && row < count; row++) {
      Object value = keys.get(row);
      if (value != null) {
        values.add(value);
      }
    }
    return new RuntimeFilter(type, members, bounds, List.copyOf(values));
  }

  /// What a source can use of it, for one of its columns.
  List<Filter> forSource(int column) {
    List<Filter> filters = new ArrayList<>();
    if (!bounds.isEmpty()) {
      filters.add(new Filter.Compare(column, Filter.Operator.GREATER_OR_EQUAL, bounds.getFirst()));
      filters.add(new Filter.Compare(column, Filter.Operator.LESS_OR_EQUAL, bounds.getLast()));
    }
    if (!values.isEmpty() && !Ordering.of(type).padded()) {
      filters.add(new Filter.In(column, values));
    }
    return filters;
  }

  /// A test of one column of a batch, for one thread. It may pass rows that are not members.
  Selector newSelector(int column) {
    if (members instanceof KeyBitmap) {
      Gatherer gatherer = new Gatherer();
      return (batch, rows) -> {
        LongVector keys = (LongVector) gatherer.flatten(batch.column(column), batch.rowCount());
        return members.select(keys.values(), batch.rowCount(), rows);
      };
    }
    KeyHasher hasher = new KeyHasher(List.of(type));
    long[] hashes = new long[Batch.MAX_ROWS];
    return (batch, rows) -> {
      hasher.hash(batch.project(List.of(column)), hashes);
      return members.select(hashes, batch.rowCount(), rows);
    };
  }
}
