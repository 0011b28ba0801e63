package osprey.planner.binder.tree;

import java.util.List;

/// One key of an ordering.
public record SortKey(Scalar value, boolean descending, boolean nullsFirst) {
  public SortKey withValue(Scalar newValue) {
    return new SortKey(newValue, descending, nullsFirst);
  }

  public static List<Scalar> values(List<SortKey> keys) {
    return keys.stream().map(SortKey::value).toList();
  }
}
