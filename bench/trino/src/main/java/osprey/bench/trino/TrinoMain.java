package osprey.bench.trino;

import io.trino.server.Server;

/// Starts Trino's production server, whose own launcher is not on Maven Central.
public final class TrinoMain {
  private TrinoMain() {}

  public static void main(String[] args) {
    new Server().start(Server.class.getPackage().getImplementationVersion());
  }
}
