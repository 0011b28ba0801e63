package osprey.connector.jdbc.remote;

import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Statement;
import java.util.Map;
import java.util.Properties;
import java.util.ServiceLoader;
import java.util.logging.Logger;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;

/// Opens and prepares the connections of one pool. `DriverManager` cannot see into `plugins/`.
final class DriverSource implements DataSource {
  /// It is there for the catalog, and would open any local file, the catalog's among them.
  private static final String OWN_DRIVER_PACKAGE = "org.sqlite.";

  private final Endpoint endpoint;
  private final Driver driver;

  DriverSource(Endpoint endpoint, ClassLoader plugins) throws SQLException {
    this.endpoint = endpoint;
    this.driver = findDriver(endpoint, plugins);
    if (driver.getClass().getName().startsWith(OWN_DRIVER_PACKAGE)) {
      throw OspreyException.unsupported("SQLite as a JDBC source");
    }
  }

  private static Driver findDriver(Endpoint endpoint, ClassLoader plugins) throws SQLException {
    if (endpoint.driver().isEmpty()) {
      for (Driver driver : ServiceLoader.load(Driver.class, plugins)) {
        if (driver.acceptsURL(endpoint.url())) {
          return driver;
        }
      }
      throw missingDriver("no JDBC driver takes the URL of " + endpoint);
    }
    try {
      return plugins
          .loadClass(endpoint.driver())
          .asSubclass(Driver.class)
          .getConstructor()
          .newInstance();
    } catch (ReflectiveOperationException | ClassCastException _) {
      throw missingDriver("JDBC driver \"%s\" was not found".formatted(endpoint.driver()));
    }
  }

  private static OspreyException missingDriver(String message) {
    return new OspreyException(SqlState.UNDEFINED_OBJECT, message)
        .withHint(
            "Put the driver's jar in plugins/ in the data directory, and restart the server.");
  }

  @Override
  public Connection getConnection() throws SQLException {
    try {
      return connect();
    } catch (SQLException | RuntimeException e) {
      // The pool logs what is thrown here.
      throw new SQLException(endpoint.withoutSecrets(String.valueOf(e.getMessage())), "08001");
    }
  }

  private Connection connect() throws SQLException {
    Properties properties = new Properties();
    properties.putAll(endpoint.properties());
    properties.putAll(endpoint.dialect().driverProperties());
    Connection connection = driver.connect(endpoint.url(), properties);
    if (connection == null) {
      throw new SQLException("the driver %s does not take its URL".formatted(endpoint.driver()));
    }
    try (Statement statement = connection.createStatement()) {
      for (Map.Entry<String, String> setting : endpoint.sessionSettings().entrySet()) {
        statement.execute("SET %s = %s".formatted(setting.getKey(), setting.getValue()));
      }
      for (String setup : endpoint.dialect().sessionSetup()) {
        statement.execute(setup);
      }
      return connection;
    } catch (SQLException e) {
      connection.close();
      throw e;
    }
  }

  @Override
  public Connection getConnection(String user, String password) throws SQLException {
    throw new SQLFeatureNotSupportedException("an endpoint has one user");
  }

  @Override
  public int getLoginTimeout() {
    return 0;
  }

  /// The caller's watchdog bounds the wait.
  @Override
  public void setLoginTimeout(int seconds) {}

  @Override
  public @Nullable PrintWriter getLogWriter() {
    return null;
  }

  @Override
  public void setLogWriter(PrintWriter writer) {}

  @Override
  public Logger getParentLogger() throws SQLFeatureNotSupportedException {
    return driver.getParentLogger();
  }

  @Override
  public <T> T unwrap(Class<T> type) throws SQLException {
    throw new SQLFeatureNotSupportedException("it wraps nothing");
  }

  @Override
  public boolean isWrapperFor(Class<?> type) {
    return false;
  }
}
