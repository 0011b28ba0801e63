package osprey.spi.connector;

import java.util.List;

/// A write that another system holds in an open transaction of its own.
///
/// When the session commits, its writes are committed in the order they were made, before anything
/// local. When it rolls back, they are aborted in the opposite order.
public interface RemoteWrite extends StagedWrite {
  /// The session service that lets a statement carry on the remote transaction of an earlier one.
  interface Pending {
    /// The writes of the transaction's earlier statements, oldest first.
    List<RemoteWrite> writes();
  }

  /// Whether or not it succeeds, the write is over.
  void commit();

  @Override
  default List<StagedFile> stagedFiles() {
    return List.of();
  }
}
