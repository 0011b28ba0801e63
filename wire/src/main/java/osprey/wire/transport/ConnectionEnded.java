package osprey.wire.transport;

import org.jspecify.annotations.Nullable;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;

/// Unwinds a connection's thread once the connection is over.
public final class ConnectionEnded extends RuntimeException {
  private final @Nullable OspreyException reason;

  /// @param reason what the client is told; null if it has gone
  public ConnectionEnded(@Nullable OspreyException reason) {
    super(null, reason, false, false);
    this.reason = reason;
  }

  public static OspreyException byAdministrator() {
    return new OspreyException(
        SqlState.ADMIN_SHUTDOWN, "terminating connection due to administrator command");
  }

  public @Nullable OspreyException reason() {
    return reason;
  }
}
