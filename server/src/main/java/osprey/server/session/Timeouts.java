package osprey.server.session;

import java.time.Duration;
import java.util.concurrent.Future;
import osprey.server.settings.SessionSettings;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.wire.session.Client;
import osprey.wire.session.TransactionStatus;

/// The time limits that end a session.
record Timeouts(SessionSettings settings, Client client) {
  Alarm startTransaction() {
    return start("transaction_timeout", SqlState.TRANSACTION_TIMEOUT, "transaction");
  }

  Alarm startIdle(TransactionStatus status) {
    return status == TransactionStatus.IDLE
        ? start("idle_session_timeout", SqlState.IDLE_SESSION_TIMEOUT, "idle-session")
        : start(
            "idle_in_transaction_session_timeout",
            SqlState.IDLE_IN_TRANSACTION_SESSION_TIMEOUT,
            "idle-in-transaction");
  }

  private Alarm start(String setting, SqlState state, String limit) {
    long millis = settings.quantity(setting);
    if (millis == 0) {
      return Alarm.NONE;
    }
    Future<?> timer =
        client.terminateAfter(
            Duration.ofMillis(millis),
            new OspreyException(state, "terminating connection due to " + limit + " timeout"));
    return () -> timer.cancel(false);
  }
}
