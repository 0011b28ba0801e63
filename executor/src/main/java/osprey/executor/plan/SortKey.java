package osprey.executor.plan;

import java.io.Serializable;

public record SortKey(int column, boolean descending, boolean nullsFirst) implements Serializable {
  public static SortKey ascending(int column) {
    return new SortKey(column, false, false);
  }
}
