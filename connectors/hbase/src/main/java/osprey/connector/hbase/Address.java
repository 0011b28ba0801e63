package osprey.connector.hbase;

import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.value.Bytes;

/// Where in an HBase row a column's value is.
record Address(Bytes family, Bytes qualifier) {
  /// No family has an empty name.
  static final Address ROW_KEY = new Address(Bytes.EMPTY, Bytes.EMPTY);

  /// Splits `family:qualifier` at its first colon.
  static Address parse(String text) {
    int colon = text.indexOf(':');
    if (colon < 1) {
      throw new OspreyException(
              SqlState.INVALID_COLUMN_DEFINITION,
              "\"%s\" does not name an HBase column".formatted(text))
          .withHint(
              "Name it recordkey or \"family:qualifier\", or map it in the HBase table pxflookup.");
    }
    return new Address(Bytes.of(text.substring(0, colon)), Bytes.of(text.substring(colon + 1)));
  }

  boolean isRowKey() {
    return equals(ROW_KEY);
  }

  @Override
  public String toString() {
    return family + ":" + qualifier;
  }
}
