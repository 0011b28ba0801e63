package osprey.functions.array;

import static osprey.functions.call.Volatility.STABLE;

import java.util.Collections;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import osprey.functions.call.CallContext;
import osprey.functions.call.Sql;
import osprey.functions.codec.Codec;
import osprey.functions.loop.Ordering;
import osprey.functions.text.ByteSink;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.value.ArrayValue;
import osprey.spi.value.ArrayValue.Dimension;
import osprey.spi.value.Bytes;

/// Operators and functions that describe, search and print arrays.
public final class ArrayFunctions {
  private ArrayFunctions() {}

  @Sql("array_ndims(anyarray) -> int4")
  static @Nullable Integer dimensionCount(ArrayValue array) {
    return array.dimensions().isEmpty() ? null : array.dimensions().size();
  }

  @Sql("array_dims(anyarray) -> text")
  static @Nullable String bounds(ArrayValue array) {
    return array.dimensions().isEmpty() ? null : array.bounds();
  }

  @Sql("array_length(anyarray, int4) -> int4")
  static @Nullable Integer length(ArrayValue array, int dimension) {
    return dimension(array, dimension).map(Dimension::length).orElse(null);
  }

  @Sql("array_lower(anyarray, int4) -> int4")
  static @Nullable Integer lower(ArrayValue array, int dimension) {
    return dimension(array, dimension).map(Dimension::lowerBound).orElse(null);
  }

  @Sql("array_upper(anyarray, int4) -> int4")
  static @Nullable Integer upper(ArrayValue array, int dimension) {
    return dimension(array, dimension).map(Dimension::upperBound).orElse(null);
  }

  private static Optional<Dimension> dimension(ArrayValue array, int number) {
    return number < 1 || number > array.dimensions().size()
        ? Optional.empty()
        : Optional.of(array.dimensions().get(number - 1));
  }

  @Sql("cardinality(anyarray) -> int4")
  static long cardinality(ArrayValue array) {
    return array.elements().size();
  }

  @Sql("unnest(anyarray) -> setof anyelement")
  static Stream<@Nullable Object> unnest(ArrayValue array) {
    return array.elements().stream();
  }

  @Sql("generate_subscripts(anyarray, int4, bool = 'false') -> setof int4")
  static Stream<Integer> subscripts(ArrayValue array, int number, boolean reverse) {
    Dimension range = dimension(array, number).orElse(new Dimension(1, 0));
    return IntStream.range(0, range.length())
        .mapToObj(i -> reverse ? range.upperBound() - i : range.lowerBound() + i);
  }

  @Sql("@>(anyarray, anyarray) -> bool")
  static boolean contains(ArrayValue outer, ArrayValue inner, CallContext context) {
    return inner.elements().stream().allMatch(memberOf(outer, context));
  }

  @Sql("<@(anyarray, anyarray) -> bool")
  static boolean isContained(ArrayValue inner, ArrayValue outer, CallContext context) {
    return contains(outer, inner, context);
  }

  @Sql("&&(anyarray, anyarray) -> bool")
  static boolean overlap(ArrayValue left, ArrayValue right, CallContext context) {
    return left.elements().stream().anyMatch(memberOf(right, context));
  }

  private static Predicate<@Nullable Object> memberOf(ArrayValue array, CallContext context) {
    Ordering ordering = elementOrder(context);
    Set<@Nullable Object> keys = HashSet.newHashSet(array.elements().size());
    array.elements().forEach(element -> keys.add(ordering.key(element)));
    return value -> value != null && keys.contains(ordering.key(value));
  }

  /// That of the first argument's elements.
  static Ordering elementOrder(CallContext context) {
    return context.memoised(
        context.argumentType(0), type -> Ordering.of(type.isArray() ? type.element() : type));
  }

  @Sql(value = "array_position(anycompatiblearray, anycompatible) -> int4", strict = false)
  static @Nullable Long position(
      @Nullable ArrayValue array, @Nullable Object wanted, CallContext context) {
    return position(array, wanted, Long.MIN_VALUE, context);
  }

  @Sql(value = "array_position(anycompatiblearray, anycompatible, int4) -> int4", strict = false)
  static @Nullable Long position(
      @Nullable ArrayValue array,
      @Nullable Object wanted,
      @Nullable Long start,
      CallContext context) {
    if (array == null || array.elements().isEmpty()) {
      return null;
    }
    if (start == null) {
      throw new OspreyException(
          SqlState.NULL_VALUE_NOT_ALLOWED, "initial position must not be null");
    }
    return search(array, wanted, context)
        .filter(position -> position >= start)
        .findFirst()
        .orElse(null);
  }

  @Sql(value = "array_positions(anycompatiblearray, anycompatible) -> int4[]", strict = false)
  static @Nullable ArrayValue positions(
      @Nullable ArrayValue array, @Nullable Object wanted, CallContext context) {
    return array == null ? null : ArrayValue.of(search(array, wanted, context).toList());
  }

  private static Stream<Long> search(
      ArrayValue array, @Nullable Object wanted, CallContext context) {
    if (array.dimensions().size() > 1) {
      throw OspreyException.unsupported("searching for elements in multidimensional arrays");
    }
    Ordering ordering = elementOrder(context);
    return IntStream.range(0, array.elements().size())
        .filter(i -> ordering.compare(array.elements().get(i), wanted) == 0)
        .mapToObj(i -> (long) array.dimensions().getFirst().lowerBound() + i);
  }

  /// The number of thresholds, which ascend, that the value has reached.
  @Sql("width_bucket(anycompatible, anycompatiblearray) -> int4")
  static long bucket(Object value, ArrayValue thresholds, CallContext context) {
    if (thresholds.dimensions().size() > 1) {
      throw new OspreyException(
          SqlState.ARRAY_SUBSCRIPT_ERROR, "thresholds must be one-dimensional array");
    }
    if (thresholds.hasNull()) {
      throw new OspreyException(
          SqlState.NULL_VALUE_NOT_ALLOWED, "thresholds array must not contain NULLs");
    }
    Ordering ordering = elementOrder(context);
    // The search never finds an equal, so it gives the place after the last one.
    return -1L
        - Collections.binarySearch(
            thresholds.elements(),
            value,
            (threshold, key) -> ordering.compare(threshold, key) > 0 ? 1 : -1);
  }

  @Sql(value = "array_to_string(anyarray, text) -> text", volatility = STABLE)
  static @Nullable Bytes join(ArrayValue array, Bytes separator, CallContext context) {
    return join(array, separator, null, context);
  }

  @Sql(value = "array_to_string(anyarray, text, text) -> text", strict = false, volatility = STABLE)
  static @Nullable Bytes join(
      @Nullable ArrayValue array,
      @Nullable Bytes separator,
      @Nullable Bytes nullText,
      CallContext context) {
    if (array == null || separator == null) {
      return null;
    }
    Codec codec = context.codec(context.argumentType(0).element());
    ByteSink out = context.scratch();
    for (Object element : array.elements()) {
      if (element != null) {
        codec.print(element, out.put(separator));
      } else if (nullText != null) {
        out.put(separator).put(nullText);
      }
    }
    return out.view().slice(Math.min(separator.length(), out.size()), out.size());
  }
}
