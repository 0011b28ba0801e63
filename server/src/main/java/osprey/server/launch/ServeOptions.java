package osprey.server.launch;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/// The options of every command that starts a server.
public final class ServeOptions {
  private static final int MAX_PORT = 65_535;

  enum Authentication {
    SCRAM,
    TRUST
  }

  @Option(
      names = "--data-dir",
      paramLabel = "DIR",
      description = "Holds the catalog, servers/, plugins/ and files/ (default: ${DEFAULT-VALUE}).")
  Path dataDirectory = Path.of("osprey-data");

  @Option(
      names = "--port",
      paramLabel = "PORT",
      description = "The port to listen on; 0 for any free one (default: ${DEFAULT-VALUE}).")
  int port = 5432;

  @Option(
      names = "--listen",
      paramLabel = "ADDRESS",
      description = "The address to listen on (default: 127.0.0.1).")
  InetAddress address = InetAddress.getLoopbackAddress();

  @Option(
      names = "--auth",
      paramLabel = "scram|trust",
      description =
          "scram (the default) asks for the password in DIR/pgpass, which the first start makes or"
              + " takes from OSPREY_PASSWORD. trust asks for none, and needs a loopback address.")
  Authentication authentication = Authentication.SCRAM;

  @Option(
      names = "--file-root",
      paramLabel = "DIR",
      description = "A local folder that tables may name, besides DIR/files. Repeatable.")
  List<Path> fileRoots = new ArrayList<>();

  /// The launcher turns it into the JVM's heap size before the JVM starts.
  @Option(
      names = "--memory",
      paramLabel = "SIZE",
      description = "The bound on memory, such as 4GB (default: half the machine's).")
  @Nullable String memory;

  /// For a server that is started from Java.
  public static ServeOptions parse(String... arguments) {
    ServeOptions options = new ServeOptions();
    new CommandLine(options)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setOverwrittenOptionsAllowed(true)
        .parseArgs(arguments);
    return options;
  }

  public Path dataDirectory() {
    return dataDirectory.toAbsolutePath().normalize();
  }

  public boolean trustsClients() {
    return authentication == Authentication.TRUST;
  }

  InetSocketAddress checkedAddress() {
    if (port < 0 || port > MAX_PORT) {
      throw invalid("--port must lie between 0 and " + MAX_PORT);
    }
    if (trustsClients() && !address.isLoopbackAddress()) {
      throw invalid("--auth trust would let in anyone who reaches " + address.getHostAddress())
          .withHint("Listen on 127.0.0.1, or use --auth scram.");
    }
    return new InetSocketAddress(address, port);
  }

  List<Path> checkedFileRoots() {
    for (Path root : fileRoots) {
      if (!Files.isDirectory(root)) {
        throw invalid("--file-root %s is not a folder".formatted(root));
      }
    }
    return fileRoots.stream().map(root -> root.toAbsolutePath().normalize()).toList();
  }

  private static OspreyException invalid(String message) {
    return new OspreyException(SqlState.INVALID_PARAMETER_VALUE, message);
  }
}
