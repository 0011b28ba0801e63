package osprey.wire.protocol;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import osprey.wire.transport.Tls;

/// What a client must meet before it reaches the backend.
///
/// @param maxSockets bounds sessions, logins and cancel requests together
/// @param tls null if the server has no certificate
/// @param requiresTls whether a login without it is refused
public record Admission(
    int maxSockets, Duration loginTimeout, @Nullable Tls tls, boolean requiresTls) {}
