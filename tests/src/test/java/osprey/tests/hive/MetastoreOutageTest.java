package osprey.tests.hive;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import osprey.tests.harness.Sql;
import osprey.tests.harness.TestServer;
import osprey.tests.hive.TestMetastore.Version;

class MetastoreOutageTest {
  @TempDir Path directory;

  @Test
  void aRestartCostsNoLaterQuery() throws Exception {
    try (Lake lake = Lake.start(Version.HIVE_2_3, directory);
        Sql sql = lake.sql()) {
      NewTable table = lake.table("t", "id int").create().file("data", "1\n");
      try (TestServer idle =
              serverFor(lake.metastore().uri(), "--file-root", table.folder().toString());
          Sql unaware = idle.sql()) {
        String query = "SELECT * FROM " + table;
        assertThat(sql.rows(query)).isEqualTo(unaware.rows(query)).containsExactly("1");

        lake.metastore().close();
        assertThat(sql.failure(query))
            .hasMessageStartingWith("HV00N")
            .hasMessageContaining(lake.metastore().uri());
        assertThat(sql.value("SELECT 1")).isEqualTo("1");

        try (TestMetastore restarted =
            new TestMetastore(
                Version.HIVE_2_3, directory.resolve("warehouse"), lake.metastore().port())) {
          restarted.createDatabase(Lake.DATABASE, "file:" + table.folder().getParent());
          new Lake(restarted, lake.server()).table("t", "id int").create();
          assertThat(sql.rows(query)).isEqualTo(unaware.rows(query)).containsExactly("1");
        }
      }
    }
  }

  @Test
  void theNextReplicaAnswersWhenTheFirstHangsUp() throws Exception {
    try (ServerSocket broken = listen();
        TestServer server = serverFor(uri(broken) + ", " + Lake.any().metastore().uri());
        Sql sql = server.sql()) {
      Thread.ofVirtual()
          .start(
              () -> {
                try {
                  broken.accept().close();
                } catch (IOException e) {
                  throw new UncheckedIOException(e);
                }
              });
      assertThat(sql.value("SELECT count(*) FROM pxf_get_item_fields('hive', 'test.sales_info')"))
          .isEqualTo("4");
    }
  }

  @Test
  void aQueryThatWaitsForASilentMetastoreCanBeCancelled() throws Exception {
    try (ServerSocket silent = listen();
        TestServer server = serverFor(uri(silent));
        Sql sql = server.sql()) {
      sql.run("SET statement_timeout = 200");
      assertThat(sql.failure("SELECT * FROM hcatalog.test.sales_info").state()).isEqualTo("57014");
    }
  }

  @ParameterizedTest
  @CsvSource({"'', 55000, hive-site.xml", "127.0.0.1:9083, F0000, thrift://host:9083"})
  void aMissingOrWrongUriSaysWhatToWrite(String uris, String state, String hint) throws Exception {
    try (TestServer server = serverFor(uris);
        Sql sql = server.sql()) {
      assertThat(sql.failure("SELECT * FROM hcatalog.test.sales_info"))
          .hasMessageStartingWith(state)
          .hasMessageContaining(hint);
    }
  }

  private static ServerSocket listen() throws IOException {
    return new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
  }

  private static String uri(ServerSocket socket) {
    return "thrift://127.0.0.1:" + socket.getLocalPort();
  }

  /// Configured as a user does it, with a site file.
  private TestServer serverFor(String uris, String... options) throws IOException {
    Path data = directory.resolve("other");
    Files.writeString(
        Files.createDirectories(data.resolve("servers/default")).resolve("hive-site.xml"),
        "<configuration><property><name>hive.metastore.uris</name><value>%s</value></property></configuration>"
            .formatted(uris));
    return TestServer.start(data, options);
  }
}
