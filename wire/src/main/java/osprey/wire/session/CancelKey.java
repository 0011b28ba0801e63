package osprey.wire.session;

/// Names a session to the server from another connection.
public record CancelKey(int processId, int secret) {}
