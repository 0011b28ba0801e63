package osprey.tests.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.hdfs.MiniDFSNNTopology;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import osprey.tests.harness.Sql;
import osprey.tests.harness.TestServer;

/// What HAWQ's and Greenplum's users do first, on a real HDFS with two NameNodes.
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class HdfsTest {
  private static final String SIGHTINGS = "(lake text, month text, birds int, hours float8)";
  private static final List<String> ROWS =
      List.of("Garten|Apr|2|3.5", "Rutland|May|9|6.25", "Siljan|Jun|4|1");

  private final MiniDFSCluster cluster;
  private final TestServer server;
  private final Sql sql;
  private int active;

  HdfsTest(@TempDir Path directory) throws IOException {
    Configuration settings = new HdfsConfiguration();
    settings.set("dfs.replication", "1");
    settings.set("dfs.blocksize", "65536");
    settings.set("dfs.namenode.fs-limits.min-block-size", "1024");
    settings.set("hadoop.proxyuser.gateway.hosts", "127.0.0.1");
    settings.set("hadoop.proxyuser.gateway.users", TestServer.USER);
    MiniDFSNNTopology topology =
        new MiniDFSNNTopology()
            .addNameservice(
                new MiniDFSNNTopology.NSConf("lakes")
                    .addNN(new MiniDFSNNTopology.NNConf("nn0"))
                    .addNN(new MiniDFSNNTopology.NNConf("nn1")));
    cluster =
        new MiniDFSCluster.Builder(settings, directory.resolve("hdfs").toFile())
            .nnTopology(topology)
            .build();
    cluster.transitionToActive(active);
    cluster.waitActive();
    server = TestServer.start(directory.resolve("data"));
    configure("default", Map.of());
    sql = server.sql();
    put("/in/sightings.txt", String.join("\n", ROWS).replace('|', ',') + "\n");
  }

  @AfterAll
  void stop() {
    sql.close();
    server.close();
    cluster.shutdown();
  }

  private void configure(String name, Map<String, String> extra) throws IOException {
    Configuration site = new Configuration(false);
    site.set("fs.defaultFS", "hdfs://lakes");
    site.set("dfs.nameservices", "lakes");
    site.set("dfs.ha.namenodes.lakes", "nn0,nn1");
    site.set("dfs.namenode.rpc-address.lakes.nn0", address(0));
    site.set("dfs.namenode.rpc-address.lakes.nn1", address(1));
    site.set(
        "dfs.client.failover.proxy.provider.lakes",
        "org.apache.hadoop.hdfs.server.namenode.ha.ConfiguredFailoverProxyProvider");
    extra.forEach(site::set);
    try (OutputStream out =
        Files.newOutputStream(
            Files.createDirectories(server.dataDirectory().resolve("servers/" + name))
                .resolve("hdfs-site.xml"))) {
      site.writeXml(out);
    }
  }

  private String address(int nameNode) {
    return "127.0.0.1:" + cluster.getNameNodePort(nameNode);
  }

  private FileSystem hdfs() throws IOException {
    return cluster.getFileSystem(active);
  }

  private static org.apache.hadoop.fs.Path path(String name) {
    return new org.apache.hadoop.fs.Path(name);
  }

  private void put(String name, String text) throws IOException {
    try (OutputStream out = hdfs().create(path(name))) {
      out.write(text.getBytes(UTF_8));
    }
  }

  private void failOver() throws IOException {
    cluster.transitionToStandby(active);
    active = 1 - active;
    cluster.transitionToActive(active);
  }

  private List<String> read(String columns, String location, String format) {
    sql.run(
        "DROP EXTERNAL TABLE IF EXISTS t; CREATE EXTERNAL TABLE t %s LOCATION ('%s') FORMAT %s"
            .formatted(columns, location, format));
    return sql.rows("SELECT * FROM t");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "pxf://agent:51200/in/sightings.txt?profile=HdfsTextSimple",
        "pxf://lakes/in/sightings.txt?profile=HdfsTextSimple",
        "pxf://in/sight*.txt?PROFILE=hdfs:text&SERVER=default",
        "hdfs://lakes/in/sightings.txt",
        "hdfs:///in/s?ghtings.{txt,csv}"
      })
  void everyFormOfLocation(String location) {
    assertThat(read(SIGHTINGS, location, "'text' (delimiter=E',')")).isEqualTo(ROWS);
  }

  @Test
  void quotedLineBreaksAcrossBlocks() throws IOException {
    put(
        "/notes/a.txt",
        IntStream.range(0, 20_000)
            .mapToObj("\"hide %1$d\n%1$d:north\":%1$d\n"::formatted)
            .collect(Collectors.joining()));
    sql.run("SET osprey.fragment_size = 50000");

    assertThat(
            read(
                "(note text, n int)",
                "pxf://lakes/notes?profile=HdfsTextMulti",
                "'csv' (delimiter=E':')"))
        .hasSize(20_000)
        .contains("hide 77\n77:north|77");
  }

  @Test
  void jsonByLineAndByIdentifier() throws IOException {
    String record = "{\"seen\": \"dawn\", \"bird\": {\"ring\": 33}, \"place\": {\"at\": [57, -3]}}";
    put("/json/lines.json", record + ",\n{\"seen\": \"dusk\", \"place\": null}\n");
    put(
        "/json/document.json",
        "{\"log\": [{\n\"entry\": %s,\n\"entry\": {\"seen\": \"dusk\"}}]}".formatted(record));
    String columns = "(seen text, \"bird.ring\" int, \"place.at[1]\" int)";

    for (String location :
        List.of("lines.json?profile=Json", "document.json?profile=Json&identifier=seen")) {
      assertThat(
              read(
                  columns,
                  "pxf://agent:51200/json/" + location,
                  "'custom' (formatter='pxfwritable_import')"))
          .containsExactly("dawn|33|-3", "dusk|NULL|NULL");
    }
  }

  @Test
  void aLoadWithAnErrorTableFromOneNameNode() throws IOException {
    put("/costs/a.data", "boat|2024-05-01|80\nhide|soon|12\n");

    assertThat(
            read(
                "(item text, day date, cost float4)",
                "hdfs://%s/costs".formatted(address(active)),
                "'csv' (DELIMITER '|') LOG ERRORS INTO cost_errors SEGMENT REJECT LIMIT 10 ROWS"))
        .containsExactly("boat|2024-05-01|80");
    assertThat(sql.rows("SELECT linenum, rawdata FROM cost_errors"))
        .containsExactly("2|hide|soon|12");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
      gz; pxf://lakes/gz?profile=HdfsTextSimple&compression_codec=org.apache.hadoop.io.compress.GzipCodec; 'text' (delimiter=':')
      parquet; pxf://parquet?profile=hdfs:parquet; 'custom' (formatter='pxfwritable_export')
      avro; pxf://avro?profile=hdfs:avro; 'custom' (formatter='pxfwritable_export')
      orc; hdfs://lakes/orc; 'orc'
      """)
  void aTransactionCommitsThroughAFailover(String name, String location, String format)
      throws IOException {
    read(SIGHTINGS, "hdfs://lakes/in", "'csv'");
    sql.run(
        "CREATE WRITABLE EXTERNAL TABLE %s %s LOCATION ('%s') FORMAT %s"
            .formatted(name, SIGHTINGS, location, format));
    sql.run(
        "BEGIN; INSERT INTO %1$s SELECT * FROM t; ROLLBACK; BEGIN; INSERT INTO %1$s SELECT * FROM t"
            .formatted(name));
    failOver();
    sql.run("COMMIT");

    assertThat(sql.rows("SELECT * FROM " + name)).isEqualTo(ROWS);
    assertThat(hdfs().listStatus(path("/" + name)))
        .extracting(FileStatus::getPath)
        .singleElement()
        .asString()
        .contains("." + name)
        .doesNotContain("/.");
  }

  @Test
  void aServerMayActAsTheRole() throws IOException {
    put("/private/f.csv", "1\n");
    hdfs().setPermission(path("/private/f.csv"), new FsPermission("600"));
    configure(
        "proxied",
        Map.of(
            "pxf.service.user.name",
            "gateway",
            "pxf.service.user.impersonation",
            "true",
            "pxf.fs.basePath",
            "/private"));
    String location = "pxf://f.csv?PROFILE=hdfs:csv&SERVER=proxied";

    assertThatThrownBy(() -> read("(n int)", location, "'csv'")).hasMessageStartingWith("42501");
    hdfs().setOwner(path("/private/f.csv"), TestServer.USER, null);
    assertThat(read("(n int)", location, "'csv'")).containsExactly("1");
  }

  @Test
  void aMissingPathIsNamed() {
    assertThatThrownBy(() -> read(SIGHTINGS, "hdfs://lakes/nowhere", "'csv'"))
        .hasMessageContainingAll("58P01", "/nowhere");
  }
}
