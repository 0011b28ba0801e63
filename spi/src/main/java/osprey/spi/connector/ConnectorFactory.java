package osprey.spi.connector;

/// Found by `ServiceLoader`, and called once at start-up, when it must contact nothing.
public interface ConnectorFactory {
  Connector create(Environment environment);

  /// Whether its connector is asked for a table only once all the others have declined it.
  default boolean isLastResort() {
    return false;
  }
}
