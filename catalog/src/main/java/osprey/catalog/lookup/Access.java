package osprey.catalog.lookup;

import osprey.catalog.definition.Privilege;

/// What a statement does to a relation, which settles the rows that its table's `write` takes.
///
/// For UPDATE and DELETE the table has one more column: the last, a hidden `bigint` that identifies
/// a row during the statement. A row must be written at most once.
public enum Access {
  READ,
  /// Writes take every column.
  INSERT,
  /// Writes take the new value of every column, then the row's identity.
  UPDATE,
  /// Writes take the row's identity alone.
  DELETE;

  public Privilege privilege() {
    return switch (this) {
      case READ -> Privilege.SELECT;
      case INSERT -> Privilege.INSERT;
      case UPDATE -> Privilege.UPDATE;
      case DELETE -> Privilege.DELETE;
    };
  }

  public boolean identifiesRows() {
    return this == UPDATE || this == DELETE;
  }
}
