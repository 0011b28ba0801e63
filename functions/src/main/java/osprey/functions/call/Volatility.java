package osprey.functions.call;

public enum Volatility {
  /// Depends on its arguments alone.
  IMMUTABLE,
  /// Depends on the session, and does not change within a statement.
  STABLE,
  VOLATILE
}
