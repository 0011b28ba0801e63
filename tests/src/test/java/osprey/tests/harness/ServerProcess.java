package osprey.tests.harness;

import com.sun.management.UnixOperatingSystemMXBean;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// A real server in a JVM of its own, for tests of what belongs to a whole process. It trusts every
/// login.
public final class ServerProcess implements AutoCloseable {
  /// What a process holds once its garbage is collected.
  public record Usage(long heapBytes, long openFiles, List<String> threads) {}

  private final ChildJvm jvm;
  private final int port;

  /// @param flags the JVM's
  /// @param options further options of `osprey serve`
  public ServerProcess(Path dataDirectory, List<String> flags, String... options)
      throws IOException {
    this(List.of(), dataDirectory, flags, options);
  }

  /// @param wrapper a command that ends by becoming the one which follows it
  public ServerProcess(
      List<String> wrapper, Path dataDirectory, List<String> flags, String... options)
      throws IOException {
    List<String> arguments = new ArrayList<>(flags);
    arguments.addAll(List.of(ServerProcess.class.getName(), dataDirectory.toString()));
    arguments.addAll(List.of("--auth", "trust"));
    arguments.addAll(List.of(options));
    // The jar of Hadoop's servers would supply classes that an installation lacks.
    String classPath =
        Stream.of(ChildJvm.TEST_CLASS_PATH.split(File.pathSeparator))
            .filter(entry -> !entry.contains("minicluster"))
            .collect(Collectors.joining(File.pathSeparator));
    jvm = new ChildJvm(wrapper, Path.of(dataDirectory + ".log"), classPath, arguments);
    port = Integer.parseInt(jvm.ask("port"));
  }

  public static void main(String[] arguments) throws Exception {
    TestServer server =
        TestServer.start(Path.of(arguments[0]), Arrays.copyOfRange(arguments, 1, arguments.length));
    ChildJvm.serve(request -> request.equals("port") ? "" + server.port() : measure());
  }

  private static String measure() {
    System.gc();
    List<String> lines = new ArrayList<>();
    lines.add("" + ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed());
    lines.add(
        ""
            + ((UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean())
                .getOpenFileDescriptorCount());
    Thread.getAllStackTraces().keySet().stream().map(Thread::getName).sorted().forEach(lines::add);
    return String.join("\n", lines);
  }

  public Usage usage() {
    List<String> lines = jvm.ask("usage").lines().toList();
    return new Usage(
        Long.parseLong(lines.get(0)), Long.parseLong(lines.get(1)), lines.subList(2, lines.size()));
  }

  public int port() {
    return port;
  }

  public String log() {
    return jvm.log();
  }

  /// A session in the schema `public`.
  public Sql sql(String user) {
    return Sql.inSchema("public", this::connect, Map.of("user", user));
  }

  private Connection connect(Map<String, String> properties) {
    return TestServer.open("postgresql", port, TestServer.DATABASE, "", properties);
  }

  /// As a crash would.
  @Override
  public void close() {
    jvm.close();
  }
}
