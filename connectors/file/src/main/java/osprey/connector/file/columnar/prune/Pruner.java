package osprey.connector.file.columnar.prune;

import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import osprey.spi.connector.Filter;
import osprey.spi.value.Values;

/// Tests filters against statistics, to find the pieces of a file that may hold wanted rows. It
/// only ever leaves out pieces that certainly hold none. Safe on any thread.
public final class Pruner {
  /// A test on one column.
  ///
  /// @param mayMatch whether rows so summarised may pass
  /// @param wantedValues if not empty, a passing row has one of these
  public record Test(int column, Predicate<ColumnSummary> mayMatch, List<Object> wantedValues)
      implements Node {}

  /// A test, or a combination of them.
  public sealed interface Node {}

  private record Junction(boolean all, List<Node> parts) implements Node {}

  private final Node root;

  /// @param filters all must hold
  public Pruner(List<Filter> filters) {
    root = compile(new Filter.And(filters));
  }

  /// The pieces, numbered from 0, that may pass every filter.
  ///
  /// @param passing gives the pieces that may pass one test, in a set that this may change
  public BitSet candidates(int pieceCount, Function<Test, BitSet> passing) {
    return candidates(root, pieceCount, passing);
  }

  private static BitSet candidates(Node node, int pieceCount, Function<Test, BitSet> passing) {
    return switch (node) {
      case Test test -> passing.apply(test);
      case Junction(boolean all, List<Node> parts) -> {
        BitSet result = new BitSet();
        result.set(0, pieceCount, all);
        for (Node part : parts) {
          if (!all) {
            result.or(candidates(part, pieceCount, passing));
          } else if (!result.isEmpty()) {
            result.and(candidates(part, pieceCount, passing));
          }
        }
        yield result;
      }
    };
  }

  private static Node compile(Filter filter) {
    return switch (filter) {
      case Filter.And(List<Filter> parts) ->
          new Junction(true, parts.stream().map(Pruner::compile).toList());
      case Filter.Or(List<Filter> parts) ->
          new Junction(false, parts.stream().map(Pruner::compile).toList());
      case Filter.IsNull(int column) -> new Test(column, rows -> rows.nullCount() != 0, List.of());
      case Filter.IsNotNull(int column) -> new Test(column, rows -> !rows.isAllNull(), List.of());
      case Filter.Compare(int column, Filter.Operator operator, Object value) ->
          valueTest(
              column,
              (min, max) ->
                  overlaps(operator, Values.compare(min, value), Values.compare(max, value)),
              operator == Filter.Operator.EQUAL ? List.of(value) : List.of());
      case Filter.In(int column, List<Object> values) -> {
        List<Object> sorted = values.stream().sorted(Values::compare).toList();
        yield valueTest(column, (min, max) -> holdsAny(sorted, min, max), sorted);
      }
    };
  }

  private static Test valueTest(
      int column, BiPredicate<Object, Object> range, List<Object> wanted) {
    return new Test(
        column,
        rows ->
            !rows.isAllNull()
                && (rows.min() == null
                    || rows.max() == null
                    || range.test(rows.min(), rows.max())
                    || (rows.mayHoldNaN() && range.test(Double.NaN, Double.NaN))),
        wanted);
  }

  private static boolean overlaps(Filter.Operator operator, int minOrder, int maxOrder) {
    return switch (operator) {
      case EQUAL -> minOrder <= 0 && maxOrder >= 0;
      case NOT_EQUAL -> minOrder != 0 || maxOrder != 0;
      case LESS -> minOrder < 0;
      case LESS_OR_EQUAL -> minOrder <= 0;
      case GREATER -> maxOrder > 0;
      case GREATER_OR_EQUAL -> maxOrder >= 0;
    };
  }

  private static boolean holdsAny(List<Object> sorted, Object min, Object max) {
    int found = Collections.binarySearch(sorted, min, Values::compare);
    int first = found >= 0 ? found : -found - 1;
    return first < sorted.size() && Values.compare(sorted.get(first), max) <= 0;
  }
}
