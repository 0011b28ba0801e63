package osprey.connector.jdbc.remote;

import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.util.PropertyElf;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import osprey.connector.file.io.Plugins;
import osprey.spi.connector.Environment;

/// A pool of connections for each endpoint in use.
public final class Pools implements AutoCloseable {
  private static final int MIN_POOL_SIZE = 15;
  private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(15);
  private static final Duration IDLE_TIMEOUT = Duration.ofSeconds(30);

  private final Environment environment;
  private final Map<Endpoint, HikariDataSource> pools = new HashMap<>();

  public Pools(Environment environment) {
    this.environment = environment;
  }

  /// The pool connects when it is first asked for a connection.
  synchronized HikariDataSource get(Endpoint endpoint) throws SQLException {
    HikariDataSource pool = pools.get(endpoint);
    if (pool == null) {
      pool = new HikariDataSource();
      pool.setDataSource(new DriverSource(endpoint, Plugins.classLoader(environment)));
      // Each of a query's workers may hold a connection to both sides of a join.
      pool.setMaximumPoolSize(
          Math.max(MIN_POOL_SIZE, 2 * Runtime.getRuntime().availableProcessors()));
      pool.setMinimumIdle(0);
      pool.setConnectionTimeout(CONNECT_TIMEOUT.toMillis());
      pool.setIdleTimeout(IDLE_TIMEOUT.toMillis());
      Properties properties = new Properties();
      properties.putAll(endpoint.poolProperties());
      PropertyElf.setTargetFromProperties(pool, properties);
      pools.put(endpoint, pool);
    }
    return pool;
  }

  @Override
  public synchronized void close() {
    pools.values().forEach(HikariDataSource::close);
    pools.clear();
  }
}
