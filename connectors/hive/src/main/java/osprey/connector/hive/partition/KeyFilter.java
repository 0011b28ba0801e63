package osprey.connector.hive.partition;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import osprey.connector.file.columnar.prune.ColumnSummary;
import osprey.connector.file.columnar.prune.Pruner;
import osprey.spi.connector.Filter;
import osprey.spi.type.Column;
import osprey.spi.type.Kind;

/// Tests a partition's key values against a scan's filters, those from joins among them. A test of
/// any other column passes.
public final class KeyFilter {
  private final Map<Integer, Integer> keyOfColumn = new HashMap<>();
  private final Pruner pruner;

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
    pruner = new Pruner(filters);
  }

  public boolean passes(List<@Nullable Object> values) {
    return pruner
        .candidates(
            1,
            test -> {
              Integer key = keyOfColumn.get(test.column());
              BitSet passing = new BitSet();
              passing.set(0, key == null || test.mayMatch().test(summary(values.get(key))));
              return passing;
            })
        .get(0);
  }

  private static ColumnSummary summary(@Nullable Object value) {
    return new ColumnSummary(1, value == null ? 1 : 0, value, value, false);
  }
}
