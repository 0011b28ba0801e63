package osprey.catalog.transaction;

/// A lock on an object that a session holds or waits for.
public record LockStatus(Holder holder, long oid, LockMode mode, boolean granted) {
  /// The session that a transaction belongs to.
  public record Holder(int processId, long database) {}
}
