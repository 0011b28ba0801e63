package osprey.tests.harness;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.function.FailableFunction;

/// A JVM of a test's own, which takes requests on standard input and ends when that closes.
public final class ChildJvm implements AutoCloseable {

  public static final String TEST_CLASS_PATH = System.getProperty("java.class.path");

  private static final String ANSWER = "answer: ";

  private final Process process;
  private final Path log;

  /// @param log takes its standard error
  /// @param arguments flags, the main class and its arguments
  public ChildJvm(Path log, String classPath, List<String> arguments) throws IOException {
    this(List.of(), log, classPath, arguments);
  }

  /// @param wrapper a command that ends by becoming the one which follows it
  ChildJvm(List<String> wrapper, Path log, String classPath, List<String> arguments)
      throws IOException {
    List<String> command = new ArrayList<>(wrapper);
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("@" + Program.CHECKOUT.resolve("config/jvm.options"), "-cp", classPath));
    command.addAll(arguments);
    this.log = log;
    process = new ProcessBuilder(command).redirectError(log.toFile()).start();
  }

  /// For the child's `main`: answers each request, and ends the JVM after the last.
  public static void serve(FailableFunction<String, String, Exception> answer) throws Exception {
    for (String request = IO.readln(); request != null; request = IO.readln()) {
      IO.println(ANSWER + answer.apply(request).replace('\n', '\0'));
    }
    Runtime.getRuntime().halt(0);
  }

  /// Sends a line to a child that runs `serve`.
  public synchronized String ask(String request) {
    try {
      process.outputWriter().append(request).append('\n').flush();
      return awaitLine(ANSWER).replace('\0', '\n');
    } catch (IOException e) {
      throw new UncheckedIOException(log(), e);
    }
  }

  /// The rest of the next line of output that starts so.
  public String awaitLine(String start) throws IOException {
    BufferedReader output = process.inputReader();
    for (String line = output.readLine(); line != null; line = output.readLine()) {
      if (line.startsWith(start)) {
        return line.substring(start.length());
      }
    }
    throw new IOException("the JVM has ended:\n" + log());
  }

  public boolean isAlive() {
    return process.isAlive();
  }

  public String log() {
    try {
      return Files.readString(log);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /// As a crash would.
  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
