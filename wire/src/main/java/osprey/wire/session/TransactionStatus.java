package osprey.wire.session;

/// Where a session stands between statements.
public enum TransactionStatus {
  IDLE,
  IN_BLOCK,
  FAILED
}
