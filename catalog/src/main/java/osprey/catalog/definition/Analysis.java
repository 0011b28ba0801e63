package osprey.catalog.definition;

import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/// What ANALYZE found in a table.
///
/// @param columns by column number
public record Analysis(long rowCount, Map<Integer, Counts> columns) {
  public record Counts(long distinct, long nulls) {}

  /// This, with an earlier analysis of the columns that it leaves out.
  public Analysis over(@Nullable Analysis earlier) {
    Map<Integer, Counts> all = new TreeMap<>(earlier == null ? Map.of() : earlier.columns);
    all.putAll(columns);
    return new Analysis(rowCount, all);
  }
}
