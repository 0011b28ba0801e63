package osprey.connector.jdbc;

import java.util.function.Function;
import osprey.connector.jdbc.remote.Dialect;
import osprey.connector.jdbc.remote.Link;
import osprey.connector.jdbc.remote.Pools;
import osprey.spi.session.SessionContext;

/// The way to one table's database.
record Database(Pools pools, JdbcProfile profile) {
  Dialect dialect() {
    return profile.endpoint().dialect();
  }

  Link newLink() {
    return new Link(pools, profile.endpoint(), profile.watchdog());
  }

  /// Does some work in a transaction of its own.
  <T> T ask(SessionContext session, Function<Link, Link.Work<T>> work) {
    try (Link link = newLink()) {
      return link.call(profile.watchdog(), session::checkCancelled, work.apply(link));
    }
  }
}
