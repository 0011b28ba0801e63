package osprey.spi.connector;

/// What a table does with a filter.
public enum Pushdown {
  /// It returns just the rows that pass.
  EXACT,
  /// It skips some rows that fail.
  INEXACT,
  UNSUPPORTED
}
