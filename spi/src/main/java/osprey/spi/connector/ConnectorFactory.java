package osprey.spi.connector;

/// Found by `ServiceLoader`, and called once at start-up, when it must contact nothing.
public interface ConnectorFactory {
  Connector create(Environment environment);
}
