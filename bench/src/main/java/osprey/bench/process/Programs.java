package osprey.bench.process;

import java.io.IOException;
import org.apache.commons.io.IOUtils;

/// Runs other programs to their end.
public final class Programs {
  private Programs() {}

  /// Silent on success; a failure carries what the program printed.
  public static void run(ProcessBuilder command) throws IOException {
    Process process = command.redirectErrorStream(true).start();
    String output = IOUtils.toString(process.inputReader());
    if (process.onExit().join().exitValue() != 0) {
      throw new IOException(String.join(" ", command.command()) + " failed:\n" + output);
    }
  }
}
