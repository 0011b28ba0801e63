package osprey.catalog.transaction;

/// How a transaction holds an object. Reading needs no lock.
public enum LockMode {
  /// Keeps the object from being altered or dropped.
  DEPEND,
  INSERT,
  /// For replacing a table's segments, as UPDATE and DELETE do.
  REWRITE,
  /// Keeps a table's rows as they are.
  SHARE,
  EXCLUSIVE;

  boolean conflictsWith(LockMode other) {
    return switch (this) {
      case DEPEND -> other == EXCLUSIVE;
      case INSERT -> other == SHARE || other == EXCLUSIVE;
      case REWRITE -> other != DEPEND && other != INSERT;
      case SHARE -> other != DEPEND && other != SHARE;
      case EXCLUSIVE -> true;
    };
  }
}
