package osprey.spi.connector;

import java.util.List;
import org.jspecify.annotations.Nullable;
import osprey.spi.session.SessionContext;

/// The engine's side of a scan.
public interface ScanContext {
  SessionContext session();

  /// Whether a partition can hold wanted rows, by every condition on partition columns alone.
  ///
  /// @param values boxed, in the order of `Table.partitionColumns()`
  boolean wantsPartition(List<@Nullable Object> values);
}
