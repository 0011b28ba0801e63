package osprey.executor.expression;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import osprey.executor.key.KeyCursor;
import osprey.executor.key.KeyTable;
import osprey.executor.plan.Expression;
import osprey.executor.plan.Expression.InList;
import osprey.spi.type.Type;
import osprey.spi.vector.Batch;
import osprey.spi.vector.FlatVector;
import osprey.spi.vector.Vector;

/// An IN list, as a look-up in a table of its items.
final class Membership implements Evaluator {
  private final Evaluator value;
  private final InList list;
  private final Evaluators evaluators;
  private final Booleans result = new Booleans();
  private @Nullable KeyCursor items;
  private boolean hasNullItem;

  Membership(Evaluator value, InList list, Evaluators evaluators) {
    this.value = value;
    this.list = list;
    this.evaluators = evaluators;
  }

  @Override
  public Vector evaluate(Batch batch) {
    if (items == null) {
      items = loadItems();
    }
    int count = batch.rowCount();
    Vector values = value.evaluate(batch);
    int[] numbers = items.numbers(new Batch(new Vector[] {values}, count));
    result.fill(count, false);
    for (int row = 0; row < count; row++) {
      result.values[row] = numbers[row] == KeyCursor.ABSENT ? 0 : 1;
    }
    boolean hasNulls =
        !list.items().isEmpty()
            && (hasNullItem || !(values instanceof FlatVector flat && flat.nulls() == null));
    for (int row = 0; hasNulls && row < count; row++) {
      result.nulls[row] = values.isNull(row) || (hasNullItem && numbers[row] == KeyCursor.ABSENT);
    }
    return result.vector(hasNulls);
  }

  private KeyCursor loadItems() {
    List<List<Object>> rows = new ArrayList<>();
    for (Expression item : list.items()) {
      Object boxed = evaluators.value(item);
      if (boxed == null) {
        hasNullItem = true;
      } else {
        rows.add(List.of(boxed));
      }
    }
    List<Type> types = List.of(list.value().type());
    KeyTable table = new KeyTable(types);
    Batch.ofRows(types, rows).forEach(KeyCursor.adding(table)::numbers);
    table.freeze();
    return KeyCursor.finding(table);
  }
}
