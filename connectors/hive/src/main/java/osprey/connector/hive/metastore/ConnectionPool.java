package osprey.connector.hive.metastore;

import static java.util.Objects.requireNonNullElse;

import java.net.URI;
import java.net.UnknownHostException;
import java.util.Deque;
import java.util.Iterator;
import java.util.Map;
import java.util.concurrent.BlockingDeque;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingDeque;
import org.apache.thrift.TBase;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TProtocolException;
import org.apache.thrift.transport.TTransportException;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.session.SessionContext;

/// The idle connections to each metastore.
public final class ConnectionPool implements AutoCloseable {
  /// Each holds a thread in the metastore.
  private static final int MAX_IDLE = 8;

  private final Map<MetastoreAddress, BlockingDeque<ThriftConnection>> idle =
      new ConcurrentHashMap<>();

  /// Runs a call that is safe to repeat. If an idle connection has gone stale, as after a restart
  /// of the metastore, the call moves to a new one, on the first replica that answers.
  ///
  /// @throws TException the metastore's own refusal
  <T> T call(MetastoreAddress address, SessionContext session, ThriftConnection.Call<T> call)
      throws TException {
    BlockingDeque<ThriftConnection> connections =
        idle.computeIfAbsent(address, _ -> new LinkedBlockingDeque<>(MAX_IDLE));
    ThriftConnection reused = connections.pollFirst();
    Iterator<URI> replicas = address.uris().iterator();
    while (true) {
      session.checkCancelled();
      try {
        return use(
            reused != null ? reused : new ThriftConnection(replicas.next(), address.timeout()),
            connections,
            session,
            call);
      } catch (TTransportException | TProtocolException e) {
        if (!replicas.hasNext()) {
          throw unreachable(address, e);
        }
        reused = null;
      }
    }
  }

  private static <T> T use(
      ThriftConnection connection,
      Deque<ThriftConnection> connections,
      SessionContext session,
      ThriftConnection.Call<T> call)
      throws TException {
    boolean answered = false;
    try {
      T result = connection.call(call, session);
      answered = true;
      return result;
    } catch (TException e) {
      // The exceptions that the service declares are whole answers, too.
      answered = e instanceof TBase;
      throw e;
    } finally {
      if (!answered || !connections.offerFirst(connection)) {
        connection.close();
      }
    }
  }

  /// Not of class 08, which makes a client's pool drop its own connection to Osprey.
  private static OspreyException unreachable(MetastoreAddress address, TException failure) {
    Throwable cause = requireNonNullElse(failure.getCause(), failure);
    String reason =
        cause instanceof UnknownHostException
            ? "unknown host"
            : requireNonNullElse(cause.getMessage(), "the connection was closed");
    return new OspreyException(
            SqlState.FDW_UNABLE_TO_ESTABLISH_CONNECTION,
            "could not reach the Hive metastore at %s: %s".formatted(address, reason),
            failure)
        .withHint(
            "Check that it is running, and that hive.metastore.uris in hive-site.xml names it.");
  }

  @Override
  public void close() {
    idle.values().forEach(connections -> connections.forEach(ThriftConnection::close));
    idle.clear();
  }
}
