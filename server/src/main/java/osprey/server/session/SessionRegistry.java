package osprey.server.session;

import java.security.SecureRandom;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.wire.session.CancelKey;

/// The server's open sessions, by process id. Safe on any thread.
public final class SessionRegistry {
  /// Lets an administrator into a full server.
  private static final int SUPERUSER_RESERVE = 3;

  private final SecureRandom random = new SecureRandom();
  private final AtomicInteger lastProcessId = new AtomicInteger();
  private final Map<Integer, SessionState> sessions = new TreeMap<>();

  public CancelKey newKey() {
    return new CancelKey(lastProcessId.incrementAndGet(), random.nextInt());
  }

  /// @param roleLimit the most sessions that its role may have, unless it is a superuser; negative
  ///   for no limit
  public synchronized void add(SessionState session, int roleLimit, boolean superuser) {
    if (!superuser
        && roleLimit >= 0
        && sessions.values().stream()
                .filter(other -> other.loginRole() == session.loginRole())
                .count()
            >= roleLimit) {
      throw new OspreyException(
          SqlState.TOO_MANY_CONNECTIONS,
          "too many connections for role \"%s\"".formatted(session.login().user()));
    }
    if (sessions.size()
        >= Integer.parseInt(session.settings().get("max_connections"))
            + (superuser ? SUPERUSER_RESERVE : 0)) {
      throw new OspreyException(SqlState.TOO_MANY_CONNECTIONS, "sorry, too many clients already");
    }
    sessions.put(session.key().processId(), session);
  }

  public synchronized void remove(SessionState session) {
    sessions.remove(session.key().processId());
  }

  public synchronized Optional<SessionState> find(int processId) {
    return Optional.ofNullable(sessions.get(processId));
  }

  public synchronized List<SessionState> all() {
    return List.copyOf(sessions.values());
  }
}
