package osprey.wire.session;

import java.util.Optional;
import osprey.wire.auth.ScramVerifier;

/// The server, as a new connection sees it. Called from many threads at once.
public interface Backend {
  /// What the user must prove, or nothing if users are trusted.
  Optional<ScramVerifier> verifier(String user);

  /// Starts the session of a user who has logged in.
  Session open(Login login, Client client);

  /// Cancels the running statement of the session with that key, if there is one.
  void cancel(CancelKey key);
}
