package osprey.spi.connector;

import java.util.List;

/// One pass over a table. The engine closes it, also on cancel.
public interface Source extends AutoCloseable {
  /// The pieces that may hold wanted rows, in the table's order. Workers take them in that order.
  List<? extends Fragment> fragments();

  /// How many pieces or partitions `fragments` left out.
  default int skippedFragments() {
    return 0;
  }

  /// Called from many threads at once. The engine closes the reader.
  BatchReader open(Fragment fragment);

  /// Called when the statement has all the rows it wants and every reader is closed. It may fail
  /// the statement.
  default void finish() {}

  @Override
  default void close() {}
}
