package osprey.tests.conformance;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.apache.commons.io.FileUtils;
import osprey.tests.harness.Psql;

/// A real PostgreSQL on a free loopback port, with the locale C and a password of its own.
public final class ReferenceServer implements AutoCloseable {
  /// PostgreSQL refuses to run as root.
  private static final boolean ROOT = System.getProperty("user.name").equals("root");

  private static final String UNPRIVILEGED = "nobody";
  public static final String USER = "osprey";

  private final Path directory = Files.createTempDirectory("osprey-reference");
  private final String password = UUID.randomUUID().toString();
  private final int port;

  public ReferenceServer() throws IOException {
    try (var free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    Files.writeString(directory.resolve("password"), password);
    if (ROOT) {
      Files.setOwner(
          directory,
          directory
              .getFileSystem()
              .getUserPrincipalLookupService()
              .lookupPrincipalByName(UNPRIVILEGED));
    }
    run(
        "initdb",
        "-U",
        USER,
        "--pwfile=password",
        "--auth=scram-sha-256",
        "--locale=C",
        "--encoding=UTF8",
        "--no-sync");
    run(
        "pg_ctl",
        "-l",
        "log",
        "-o",
        "-h 127.0.0.1 -p %d -k '' -F -c jit=off".formatted(port),
        "start");
  }

  /// A connection whose statements go as they are written.
  public Connection connect() throws SQLException {
    return DriverManager.getConnection(
        "jdbc:postgresql://127.0.0.1:%d/postgres?preferQueryMode=simple".formatted(port),
        USER,
        password);
  }

  public int port() {
    return port;
  }

  public String password() {
    return password;
  }

  @Override
  public void close() throws IOException {
    run("pg_ctl", "-m", "immediate", "stop");
    FileUtils.deleteDirectory(directory.toFile());
  }

  private void run(String program, String... arguments) throws IOException {
    List<String> command =
        new ArrayList<>(ROOT ? List.of("runuser", "-u", UNPRIVILEGED, "--") : List.of());
    command.addAll(List.of(Psql.program(program), "-D", "data"));
    command.addAll(List.of(arguments));
    Process process =
        new ProcessBuilder(command).directory(directory.toFile()).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    if (process.onExit().join().exitValue() != 0) {
      throw new IOException(program + " failed: " + output);
    }
  }
}
