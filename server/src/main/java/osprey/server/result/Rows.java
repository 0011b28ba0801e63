package osprey.server.result;

import osprey.wire.session.Client.RowSink;

/// Rows that are taken in order, as many at a time as the client asks for.
public interface Rows extends AutoCloseable {
  long ALL = Long.MAX_VALUE;

  /// For rows that are passed over.
  RowSink NOWHERE = (_, _, _) -> {};

  /// Sends up to `count` further rows, and returns how many there were.
  long send(long count, RowSink sink);

  @Override
  default void close() {}
}
