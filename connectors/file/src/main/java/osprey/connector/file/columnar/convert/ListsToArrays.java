package osprey.connector.file.columnar.convert;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.value.ArrayValue;

/// Makes SQL arrays of lists, with a dimension for each level of lists within lists.
///
/// @param element converts the items of the innermost lists
record ListsToArrays(int depth, Conversion element) implements UnaryOperator<Object> {
  @Override
  public Object apply(Object value) {
    List<ArrayValue.Dimension> dimensions = new ArrayList<>();
    List<@Nullable Object> items = new ArrayList<>(List.of(value));
    for (int level = 0; level < depth && !items.isEmpty(); level++) {
      int length = items.getFirst() instanceof List<?> first ? first.size() : 0;
      List<@Nullable Object> inner = new ArrayList<>();
      for (Object item : items) {
        if (!(item instanceof List<?> list) || list.size() != length) {
          throw new OspreyException(
                  SqlState.ARRAY_SUBSCRIPT_ERROR,
                  "multidimensional arrays must have sub-arrays with matching dimensions")
              .withHint("Declare the column as jsonb.");
        }
        inner.addAll(list);
      }
      dimensions.add(new ArrayValue.Dimension(1, length));
      items = inner;
    }
    items.replaceAll(element::apply);
    return items.isEmpty() ? ArrayValue.EMPTY : new ArrayValue(dimensions, items);
  }
}
