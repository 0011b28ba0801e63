package osprey.tests.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static osprey.tests.wire.RawClient.PROTOCOL_3_0;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import osprey.tests.harness.TestServer;

class ProtocolTest {
  private static final int SSL_REQUEST = 80_877_103;
  private static final int GSS_REQUEST = 80_877_104;

  private static TestServer server;

  @AutoClose private final RawClient client = new RawClient(server.port());

  ProtocolTest() throws IOException {}

  @BeforeAll
  static void start(@TempDir Path directory) {
    server = TestServer.start(directory, "--auth", "trust");
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  private void logIn() throws IOException {
    assertThat(client.sendUntyped(PROTOCOL_3_0, "user", "osprey", "").read()).isEqualTo("RKZ");
  }

  @Test
  void encryptionIsDeclinedAndNewerVersionsAreTalkedDown() throws IOException {
    assertThat(client.sendUntyped(GSS_REQUEST).readByte()).isEqualTo('N');
    assertThat(client.sendUntyped(SSL_REQUEST).readByte()).isEqualTo('N');
    assertThat(client.sendUntyped(PROTOCOL_3_0 + 2, "user", "osprey", "_pq_.x", "1", "").read())
        .isEqualTo("vRKZ");
  }

  @Test
  void aLongStartUpMessageIsRefusedOnItsLength() throws IOException {
    assertThat(client.sendBytes(1_000_000).read()).isEqualTo("E(54000).");
  }

  @Test
  void aLongQueryIsRefusedOnItsLength() throws IOException {
    logIn();
    assertThat(client.sendBytes('Q', Integer.MAX_VALUE).read()).isEqualTo("E(54000).");
  }

  @Test
  void anUnknownMessageEndsTheConnection() throws IOException {
    logIn();
    assertThat(client.send('?').read()).isEqualTo("E(08P01).");
  }

  @Test
  void simpleQueries() throws IOException {
    logIn();
    assertThat(client.send('Q', "SELECT 1; SET jit = off; SELECT 1 WHERE false").read())
        .isEqualTo("TDCCTCZ");
    assertThat(client.send('Q', " -- nothing").read()).isEqualTo("IZ");
    assertThat(client.send('Q', "SELECT 1; SELEC").read()).isEqualTo("E(42601)Z");
    assertThat(client.send('Q', new byte[] {-1, 0}).read()).isEqualTo("E(22021)Z");
  }

  @Test
  void aPortalSuspendsAtItsRowLimitAndEndsWithItsTransaction() throws IOException {
    logIn();
    client.bind("SELECT generate_series(1, 5)").execute(2).execute(2).execute(2);
    assertThat(client.sync()).isEqualTo("12DDsDDsDCZ");
    assertThat(client.execute(0).sync()).isEqualTo("E(34000)Z");
  }

  @Test
  void anErrorComesAtOnceAndSkipsToSync() throws IOException {
    logIn();
    assertThat(client.bind("SELEC").readThrough('E')).isEqualTo("E(42601)");
    assertThat(client.bind("SELECT 1").execute(0).sync()).isEqualTo("Z");
    assertThat(client.bind("SELECT 1").execute(0).send('H').readThrough('C')).isEqualTo("12DC");
  }

  @Test
  void aClientMayAbandonCopy() throws IOException {
    logIn();
    client.send('Q', "CREATE TEMP TABLE t (n int)").read();
    assertThat(client.send('Q', "COPY t FROM STDIN").readThrough('G')).isEqualTo("G");
    client.send('d', '1', '\n').send('f', "changed my mind").send('c');
    assertThat(client.read()).isEqualTo("E(57014)Z");
    assertThat(client.send('Q', "TABLE t").read()).isEqualTo("TCZ");
  }

  @Test
  void damagedMessagesGiveErrorsAndLeaveTheSessionUsable() throws IOException {
    logIn();
    short one = 1;
    byte[] parse = RawClient.fields("", "SELECT $1", one, 23);
    byte[] bind = RawClient.fields("", "", one, one, one, 4, 7, one, one);
    Random random = new Random(1);
    for (int round = 0; round < 300; round++) {
      byte[][] bodies = {parse.clone(), bind.clone(), RawClient.fields('P', ""), new byte[5]};
      byte[] damaged = bodies[random.nextInt(bodies.length)];
      damaged[random.nextInt(damaged.length)] = (byte) random.nextInt();
      client.send('P', bodies[0]).send('B', bodies[1]).send('D', bodies[2]).send('E', bodies[3]);
      assertThat(client.sync()).endsWith("Z").doesNotContain("XX000");
    }
  }
}
