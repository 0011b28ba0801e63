package osprey.spi.value;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// An array of any number of dimensions, its elements in row-major order. An empty one has none.
public record ArrayValue(List<Dimension> dimensions, List<@Nullable Object> elements)
    implements Comparable<ArrayValue>, Serializable {
  public static final ArrayValue EMPTY = new ArrayValue(List.of(), List.of());

  public record Dimension(int lowerBound, int length) implements Serializable {}

  /// One dimension, counted from 1.
  public static ArrayValue of(List<? extends @Nullable Object> elements) {
    return elements.isEmpty()
        ? EMPTY
        : new ArrayValue(
            List.of(new Dimension(1, elements.size())), new ArrayList<@Nullable Object>(elements));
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
