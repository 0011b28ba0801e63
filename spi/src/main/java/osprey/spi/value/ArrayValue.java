package osprey.spi.value;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.memory.Heap;

/// An array of any number of dimensions, its elements in row-major order. An empty one has none.
public record ArrayValue(List<Dimension> dimensions, List<@Nullable Object> elements)
    implements Comparable<ArrayValue>, Serializable {
  public static final ArrayValue EMPTY = new ArrayValue(List.of(), List.of());

  private static final int MAX_DIMENSIONS = 6;
  private static final int MAX_ELEMENTS = 134_217_727;

  public record Dimension(int lowerBound, int length) implements Serializable {
    public int upperBound() {
      return lowerBound + length - 1;
    }
  }

  /// Keeps both lists. Without elements, it drops the dimensions.
  public static ArrayValue of(List<Dimension> dimensions, List<@Nullable Object> elements) {
    return elements.isEmpty() ? EMPTY : new ArrayValue(dimensions, elements);
  }

  /// One dimension, counted from 1.
  public static ArrayValue of(List<? extends @Nullable Object> elements) {
    return elements.isEmpty()
        ? EMPTY
        : new ArrayValue(
            List.of(new Dimension(1, elements.size())), new ArrayList<@Nullable Object>(elements));
  }

  /// An array of one more dimension, whose members are arrays of one shape.
  public static ArrayValue stack(List<ArrayValue> members) {
    List<Dimension> shape = members.getFirst().dimensions;
    List<Dimension> dimensions = new ArrayList<>(shape);
    dimensions.addFirst(new Dimension(1, members.size()));
    checkSize(dimensions);
    List<@Nullable Object> elements = new ArrayList<>();
    for (ArrayValue member : members) {
      if (!member.dimensions.equals(shape)) {
        throw new OspreyException(
            SqlState.ARRAY_SUBSCRIPT_ERROR,
            "multidimensional arrays must have array expressions with matching dimensions");
      }
      elements.addAll(member.elements);
    }
    return of(dimensions, elements);
  }

  public static void checkDimensionCount(int count) {
    if (count > MAX_DIMENSIONS) {
      throw new OspreyException(
          SqlState.PROGRAM_LIMIT_EXCEEDED,
          "number of array dimensions exceeds the maximum allowed (" + MAX_DIMENSIONS + ")");
    }
  }

  /// The number of elements in an array of these dimensions, which must be within the limits.
  public static int checkSize(List<Dimension> dimensions) {
    checkDimensionCount(dimensions.size());
    long size = dimensions.isEmpty() ? 0 : 1;
    for (Dimension dimension : dimensions) {
      size *= dimension.length;
      if (size < 0
          || size > MAX_ELEMENTS
          || (long) dimension.lowerBound + dimension.length > Integer.MAX_VALUE) {
        throw new OspreyException(
            SqlState.PROGRAM_LIMIT_EXCEEDED,
            "array size exceeds the maximum allowed (" + MAX_ELEMENTS + ")");
      }
    }
    Heap.requireItems(size);
    return (int) size;
  }

  public boolean hasNull() {
    for (Object element : elements) {
      if (element == null) {
        return true;
      }
    }
    return false;
  }

  /// Such as `[1:2][0:3]`.
  public String bounds() {
    return dimensions.stream()
        .map(dimension -> "[" + dimension.lowerBound + ":" + dimension.upperBound() + "]")
        .collect(Collectors.joining());
  }

  @Override
  public int compareTo(ArrayValue other) {
    int order = Values.compare(elements, other.elements);
    if (order == 0) {
      order = Integer.compare(dimensions.size(), other.dimensions.size());
    }
    for (int i = 0; order == 0 && i < dimensions.size(); i++) {
      order = Integer.compare(dimensions.get(i).length, other.dimensions.get(i).length);
    }
    for (int i = 0; order == 0 && i < dimensions.size(); i++) {
      order = Integer.compare(dimensions.get(i).lowerBound, other.dimensions.get(i).lowerBound);
    }
    return order;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof ArrayValue that && compareTo(that) == 0;
  }

  @Override
  public int hashCode() {
    return Values.hash(elements);
  }
}
