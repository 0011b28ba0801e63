package osprey.tests.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import osprey.tests.harness.Psql;
import osprey.tests.harness.Sql;
import osprey.tests.harness.TestServer;
import osprey.wire.auth.ScramExchange;
import osprey.wire.auth.ScramVerifier;

class TlsTest {
  private static final int SSL_REQUEST = 80_877_103;
  private static final String STORE_PASSWORD = "for-the-test";

  private static Path certificate;
  private static Path key;
  private static TestServer server;

  @BeforeAll
  static void start(@TempDir Path directory)
      throws IOException, InterruptedException, GeneralSecurityException {
    Path store = directory.resolve("store.p12");
    List<String> keytool =
        new ArrayList<>(
            List.of(Path.of(System.getProperty("java.home"), "bin", "keytool").toString()));
    keytool.addAll(
        List.of(
            "-genkeypair -alias server -keyalg EC -dname CN=localhost -ext san=ip:127.0.0.1"
                .split(" ")));
    keytool.addAll(List.of("-keystore", store.toString(), "-storepass", STORE_PASSWORD));
    assertThat(new ProcessBuilder(keytool).start().waitFor()).isZero();
    KeyStore keys = KeyStore.getInstance(store.toFile(), STORE_PASSWORD.toCharArray());
    certificate =
        writePem(
            directory.resolve("server.crt"),
            "CERTIFICATE",
            keys.getCertificate("server").getEncoded());
    key =
        writePem(
            directory.resolve("server.key"),
            "PRIVATE KEY",
            keys.getKey("server", STORE_PASSWORD.toCharArray()).getEncoded());
    server =
        TestServer.start(
            directory.resolve("data"),
            "--tls-cert",
            certificate.toString(),
            "--tls-key",
            key.toString());
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  private static Path writePem(Path file, String label, byte[] content) throws IOException {
    return Files.writeString(
        file,
        "-----BEGIN %1$s-----\n%2$s\n-----END %1$s-----\n"
            .formatted(label, Base64.getMimeEncoder().encodeToString(content)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"require", "disable"})
  void pgjdbcVerifiesTheServerAndStreams(String binding) throws SQLException {
    Map<String, String> properties =
        Map.of(
            "sslmode",
            "verify-full",
            "sslrootcert",
            certificate.toString(),
            "channelBinding",
            binding);
    try (Connection connection = server.connect("osprey", properties);
        Statement statement = connection.createStatement()) {
      assertThat(
              Sql.rows(
                  statement.executeQuery(
                      "SELECT ssl, version, current_setting('ssl') FROM pg_stat_ssl WHERE pid = pg_backend_pid()")))
          .containsExactly("t|TLSv1.3|on");
      assertThat(
              Sql.rows(
                  statement.executeQuery("SELECT repeat('x', 1000) FROM generate_series(1, 5000)")))
          .hasSize(5000)
          .containsOnly("x".repeat(1000));
    }
  }

  @Test
  void psqlBindsItsLoginToTheChannel() {
    assertThat(
            Psql.run(
                server,
                "SELECT 1;",
                "-At",
                "-d",
                "dbname=osprey sslmode=require channel_binding=require"))
        .isEqualTo("1\n");
  }

  @Test
  void aLoginInTheClearIsRefusedBeforeItsPassword() throws IOException {
    try (RawClient client = new RawClient(server.port())) {
      assertThat(client.sendUntyped(RawClient.PROTOCOL_3_0, "user", "osprey", "").read())
          .isEqualTo("E(28000).");
    }
  }

  @Test
  void bytesSentAheadOfTheHandshakeAreRefused() throws IOException {
    try (RawClient client = new RawClient(server.port())) {
      assertThat(client.sendBytes(8, SSL_REQUEST, "early").read()).isEqualTo("E(08P01).");
    }
  }

  @Test
  void aBindingToAnotherChannelOrARemovedOfferFailsTheLogin() {
    ScramVerifier verifier = ScramVerifier.of("password");
    byte[] endPoint = {1, 2, 3};
    assertThatThrownBy(() -> new ScramExchange(verifier, "SCRAM-SHA-256", endPoint, "y,,n=,r=abc"))
        .hasMessageContaining("negotiation");
    String header = "p=tls-server-end-point,,";
    ScramExchange exchange =
        new ScramExchange(verifier, "SCRAM-SHA-256-PLUS", endPoint, header + "n=,r=abc");
    String last =
        "c=%s,%s,p=%s="
            .formatted(
                Base64.getEncoder()
                    .encodeToString((header + "other").getBytes(StandardCharsets.UTF_8)),
                exchange.challenge().split(",", 2)[0],
                "A".repeat(43));
    assertThatThrownBy(() -> exchange.verify(last)).hasMessageContaining("binding check failed");
  }

  @Test
  void theOperatorMayAllowBoth(@TempDir Path directory) throws SQLException {
    try (TestServer lenient =
            TestServer.start(
                directory,
                "--tls-cert",
                certificate.toString(),
                "--tls-key",
                key.toString(),
                "--allow-unencrypted");
        Connection connection = lenient.connect("osprey", Map.of("sslmode", "disable"))) {
      assertThat(Sql.rows(connection.createStatement().executeQuery("SELECT ssl FROM pg_stat_ssl")))
          .containsExactly("f");
    }
  }

  @Test
  void aKeyThatCannotBeReadStopsTheStart(@TempDir Path directory) {
    assertThatThrownBy(
            () ->
                TestServer.start(
                    directory,
                    "--tls-cert",
                    certificate.toString(),
                    "--tls-key",
                    certificate.toString()))
        .hasMessageContaining("could not load the TLS");
  }
}
