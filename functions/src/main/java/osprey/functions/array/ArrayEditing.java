package osprey.functions.array;

import static osprey.functions.call.Volatility.VOLATILE;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import osprey.functions.call.CallContext;
import osprey.functions.call.Sql;
import osprey.functions.math.SessionRandom;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.value.ArrayValue;
import osprey.spi.value.ArrayValue.Dimension;

/// Operators and functions that make one array from another.
public final class ArrayEditing {
  private ArrayEditing() {}

  @Sql(
      value = "|| array_append(anycompatiblearray, anycompatible) -> anycompatiblearray",
      strict = false)
  static ArrayValue append(@Nullable ArrayValue array, @Nullable Object element) {
    return insert(array, array == null ? 0 : array.elements().size(), element);
  }

  @Sql(
      value = "|| array_prepend(anycompatible, anycompatiblearray) -> anycompatiblearray",
      strict = false)
  static ArrayValue prepend(@Nullable Object element, @Nullable ArrayValue array) {
    return insert(array, 0, element);
  }

  private static ArrayValue insert(
      @Nullable ArrayValue given, int index, @Nullable Object element) {
    ArrayValue array = given == null ? ArrayValue.EMPTY : given;
    if (array.dimensions().size() > 1) {
      throw new OspreyException(
          SqlState.DATA_EXCEPTION, "argument must be empty or one-dimensional array");
    }
    List<@Nullable Object> elements = new ArrayList<>(array.elements());
    elements.add(index, element);
    return array.elements().isEmpty() ? ArrayValue.of(elements) : refill(array, elements);
  }

  @Sql(
      value = "|| array_cat(anycompatiblearray, anycompatiblearray) -> anycompatiblearray",
      strict = false)
  static @Nullable ArrayValue concatenate(@Nullable ArrayValue left, @Nullable ArrayValue right) {
    if (left == null || right == null) {
      return left == null ? right : left;
    }
    if (left.elements().isEmpty() || right.elements().isEmpty()) {
      return left.elements().isEmpty() ? right : left;
    }
    ArrayValue deeper = left.dimensions().size() >= right.dimensions().size() ? left : right;
    List<Dimension> member = inner(deeper);
    for (ArrayValue array : List.of(left, right)) {
      if (!array.dimensions().equals(member) && !inner(array).equals(member)) {
        throw new OspreyException(
            SqlState.ARRAY_SUBSCRIPT_ERROR, "cannot concatenate incompatible arrays");
      }
    }
    List<@Nullable Object> elements = new ArrayList<>(left.elements());
    elements.addAll(right.elements());
    return refill(deeper, elements);
  }

  @Sql(
      value = "array_remove(anycompatiblearray, anycompatible) -> anycompatiblearray",
      strict = false)
  static @Nullable ArrayValue remove(
      @Nullable ArrayValue array, @Nullable Object unwanted, CallContext context) {
    if (array == null) {
      return null;
    }
    if (array.dimensions().size() > 1) {
      throw OspreyException.unsupported("removing elements from multidimensional arrays");
    }
    List<@Nullable Object> elements = new ArrayList<>(array.elements());
    elements.removeIf(
        element -> ArrayFunctions.elementOrder(context).compare(element, unwanted) == 0);
    return refill(array, elements);
  }

  @Sql(
      value =
          "array_replace(anycompatiblearray, anycompatible, anycompatible) -> anycompatiblearray",
      strict = false)
  static @Nullable ArrayValue replace(
      @Nullable ArrayValue array, @Nullable Object from, @Nullable Object to, CallContext context) {
    if (array == null) {
      return null;
    }
    List<@Nullable Object> elements = new ArrayList<>(array.elements());
    elements.replaceAll(
        element -> ArrayFunctions.elementOrder(context).compare(element, from) == 0 ? to : element);
    return refill(array, elements);
  }

  @Sql("trim_array(anyarray, int4) -> anyarray")
  static ArrayValue trim(ArrayValue array, int count) {
    List<List<@Nullable Object>> members = members(array, count, SqlState.ARRAY_SUBSCRIPT_ERROR);
    return renumber(array, members.subList(0, members.size() - count));
  }

  @Sql(value = "array_sample(anyarray, int4) -> anyarray", volatility = VOLATILE)
  static ArrayValue sample(ArrayValue array, int count, CallContext context) {
    List<List<@Nullable Object>> members = members(array, count, SqlState.INVALID_PARAMETER_VALUE);
    Collections.shuffle(members, SessionRandom.of(context).generator());
    return renumber(array, members.subList(0, count));
  }

  @Sql(value = "array_shuffle(anyarray) -> anyarray", volatility = VOLATILE)
  static ArrayValue shuffle(ArrayValue array, CallContext context) {
    return refill(array, sample(array, memberCount(array), context).elements());
  }

  @Sql(value = "array_fill(anyelement, int4[]) -> anyarray", strict = false)
  static ArrayValue fill(@Nullable Object value, @Nullable ArrayValue lengths) {
    return fill(value, lengths, ArrayValue.of(Collections.nCopies(integers(lengths).size(), 1L)));
  }

  @Sql(value = "array_fill(anyelement, int4[], int4[]) -> anyarray", strict = false)
  static ArrayValue fill(
      @Nullable Object value, @Nullable ArrayValue lengthArray, @Nullable ArrayValue lowerArray) {
    List<Integer> lengths = integers(lengthArray);
    List<Integer> lowerBounds = integers(lowerArray);
    if (lengths.size() != lowerBounds.size()) {
      throw wrongSubscripts();
    }
    List<Dimension> dimensions =
        IntStream.range(0, lengths.size())
            .mapToObj(i -> new Dimension(lowerBounds.get(i), lengths.get(i)))
            .toList();
    return ArrayValue.of(
        dimensions, Collections.<@Nullable Object>nCopies(ArrayValue.checkSize(dimensions), value));
  }

  private static List<Integer> integers(@Nullable ArrayValue array) {
    if (array != null && array.dimensions().size() > 1) {
      throw wrongSubscripts();
    }
    if (array == null || array.hasNull()) {
      throw new OspreyException(
          SqlState.NULL_VALUE_NOT_ALLOWED, "dimensions and lower bounds cannot be null");
    }
    return array.elements().stream().map(Long.class::cast).map(Long::intValue).toList();
  }

  private static OspreyException wrongSubscripts() {
    return new OspreyException(SqlState.ARRAY_SUBSCRIPT_ERROR, "wrong number of array subscripts");
  }

  /// The elements of each member of the first dimension, of which there must be `needed`.
  private static List<List<@Nullable Object>> members(
      ArrayValue array, int needed, SqlState failure) {
    int count = memberCount(array);
    if (needed < 0 || needed > count) {
      throw new OspreyException(failure, "number of elements must be between 0 and " + count);
    }
    List<List<@Nullable Object>> members = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      int size = array.elements().size() / count;
      members.add(array.elements().subList(i * size, (i + 1) * size));
    }
    return members;
  }

  private static int memberCount(ArrayValue array) {
    return array.dimensions().isEmpty() ? 0 : array.dimensions().getFirst().length();
  }

  private static List<Dimension> inner(ArrayValue array) {
    return array.dimensions().subList(1, array.dimensions().size());
  }

  /// Some members of an array, counted from 1.
  private static ArrayValue renumber(ArrayValue shape, List<List<@Nullable Object>> members) {
    List<@Nullable Object> elements = new ArrayList<>();
    members.forEach(elements::addAll);
    return elements.isEmpty() ? ArrayValue.EMPTY : reshape(shape, 1, elements);
  }

  /// Other elements in an array's shape, whose first dimension grows or shrinks to hold them.
  private static ArrayValue refill(ArrayValue shape, List<@Nullable Object> elements) {
    return elements.isEmpty()
        ? ArrayValue.EMPTY
        : reshape(shape, shape.dimensions().getFirst().lowerBound(), elements);
  }

  private static ArrayValue reshape(
      ArrayValue shape, int lowerBound, List<@Nullable Object> elements) {
    List<Dimension> dimensions = new ArrayList<>(shape.dimensions());
    dimensions.set(
        0,
        new Dimension(
            lowerBound, elements.size() / (shape.elements().size() / memberCount(shape))));
    ArrayValue.checkSize(dimensions);
    return ArrayValue.of(dimensions, elements);
  }
}
