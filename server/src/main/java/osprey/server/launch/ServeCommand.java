package osprey.server.launch;

import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;

/// `osprey serve`.
@Command(name = "serve", description = "Run the server in the foreground.", sortOptions = false)
public final class ServeCommand implements Callable<Integer> {
  @Mixin ServeOptions options = new ServeOptions();

  @Override
  public Integer call() throws InterruptedException {
    Server server = Server.start(options, Map.of());
    Runtime.getRuntime().addShutdownHook(new Thread(server::drain, "shutdown"));
    System.out.println("Osprey is ready. Connect with:\n  " + server.psqlCommand());
    Rehearsal.startInBackground(server);
    server.awaitStop();
    return ExitCode.OK;
  }
}
