package osprey.wire.session;

import osprey.spi.type.Type;

/// A column of a result.
///
/// @param tableOid zero, like `columnNumber`, unless it is a table's column unchanged
public record Field(String name, Type type, int tableOid, int columnNumber) {
  public Field(String name, Type type) {
    this(name, type, 0, 0);
  }
}
