package osprey.connector.hbase;

import com.google.common.collect.ImmutableRangeSet;
import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.collect.TreeRangeSet;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import osprey.spi.connector.Filter;
import osprey.spi.value.Bytes;

/// Sets of row keys. Each range holds its start and not its end, as HBase's do.
final class KeyRanges {
  /// No row has an empty key, which to HBase means no bound.
  private static final Bytes FIRST = after(Bytes.EMPTY);

  private static final Range<Bytes> ALL = Range.atLeast(FIRST);

  private KeyRanges() {}

  /// The keys that pass some filters, which all test the row key alone.
  static RangeSet<Bytes> passingAll(List<Filter> filters) {
    RangeSet<Bytes> keys = TreeRangeSet.create(List.of(ALL));
    filters.forEach(filter -> keys.removeAll(passing(filter).complement()));
    return keys;
  }

  static boolean isAll(RangeSet<Bytes> keys) {
    return keys.encloses(ALL);
  }

  /// @param start empty for none
  /// @param stop empty for none
  static Range<Bytes> between(byte[] start, byte[] stop) {
    return stop.length == 0
        ? Range.atLeast(Bytes.of(start))
        : Range.closedOpen(Bytes.of(start), Bytes.of(stop));
  }

  static byte[] start(Range<Bytes> range) {
    return range.lowerEndpoint().equals(FIRST) ? new byte[0] : range.lowerEndpoint().toArray();
  }

  static byte[] stop(Range<Bytes> range) {
    return range.hasUpperBound() ? range.upperEndpoint().toArray() : new byte[0];
  }

  private static RangeSet<Bytes> passing(Filter filter) {
    return switch (filter) {
      case Filter.Compare(_, Filter.Operator operator, Object value) ->
          comparing(operator, (Bytes) value);
      case Filter.In(_, List<Object> values) ->
          union(values.stream().map(value -> comparing(Filter.Operator.EQUAL, (Bytes) value)));
      case Filter.IsNull _, Filter.IsNotNull _ -> ImmutableRangeSet.of(ALL);
      case Filter.And(List<Filter> parts) -> passingAll(parts);
      case Filter.Or(List<Filter> parts) -> union(parts.stream().map(KeyRanges::passing));
    };
  }

  private static RangeSet<Bytes> union(Stream<RangeSet<Bytes>> sets) {
    RangeSet<Bytes> keys = TreeRangeSet.create();
    sets.forEach(keys::addAll);
    return keys;
  }

  private static RangeSet<Bytes> comparing(Filter.Operator operator, Bytes key) {
    return switch (operator) {
      case EQUAL -> ImmutableRangeSet.of(Range.closedOpen(key, after(key)));
      case NOT_EQUAL -> comparing(Filter.Operator.EQUAL, key).complement();
      case LESS -> ImmutableRangeSet.of(Range.lessThan(key));
      case LESS_OR_EQUAL -> ImmutableRangeSet.of(Range.lessThan(after(key)));
      case GREATER -> ImmutableRangeSet.of(Range.atLeast(after(key)));
      case GREATER_OR_EQUAL -> ImmutableRangeSet.of(Range.atLeast(key));
    };
  }

  /// The very next key.
  private static Bytes after(Bytes key) {
    return Bytes.of(Arrays.copyOf(key.toArray(), key.length() + 1));
  }
}
