package osprey.tests.wire;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import osprey.tests.harness.TestServer;

class AdmissionTest {
  @TempDir private Path directory;

  private static RawClient logIn(TestServer server, String user, String answer) throws IOException {
    RawClient client = new RawClient(server.port());
    assertThat(
            client
                .sendUntyped(RawClient.PROTOCOL_3_0, "user", user, "database", "osprey", "")
                .read())
        .isEqualTo(answer);
    return client;
  }

  @Test
  void aFullServerLetsInOnlySuperusersAndASilentClientIsDropped() throws IOException {
    try (TestServer server =
            TestServer.start(
                directory, "--auth", "trust", "--max-connections", "1", "--login-timeout", "2");
        RawClient first = logIn(server, "osprey", "RKZ");
        RawClient silent = new RawClient(server.port())) {
      assertThat(first.send('Q', "CREATE USER analyst").read()).isEqualTo("CZ");
      logIn(server, "analyst", "RE(53300).").close();
      logIn(server, "osprey", "RKZ").close();
      assertThat(silent.read()).isEqualTo("E(57014).");
    }
  }

  @Test
  void aDrainEndsIdleSessionsAndLetsTransactionsCommit() throws IOException {
    try (TestServer server =
            TestServer.start(directory, "--auth", "trust", "--drain-timeout", "60");
        RawClient idle = logIn(server, "osprey", "RKZ");
        RawClient busy = logIn(server, "osprey", "RKZ")) {
      assertThat(busy.send('Q', "BEGIN; CREATE TABLE kept (n int)").read()).isEqualTo("CCZ");
      CompletableFuture<Void> drained = CompletableFuture.runAsync(server::drain);
      assertThat(idle.read()).isEqualTo("E(57P01).");
      assertThat(busy.send('Q', "INSERT INTO kept VALUES (1)").read()).isEqualTo("CZ");
      assertThat(busy.send('Q', "COMMIT").read()).isEqualTo("CZ");
      assertThat(busy.read()).isEqualTo("E(57P01).");
      drained.join();
    }
    try (TestServer server =
            TestServer.start(directory, "--auth", "trust", "--drain-timeout", "0");
        RawClient slow = logIn(server, "osprey", "RKZ")) {
      assertThat(slow.send('Q', "BEGIN; TABLE kept").read()).isEqualTo("CTDCZ");
      server.drain();
      assertThat(slow.read()).isEqualTo("E(57P01).");
    }
  }
}
