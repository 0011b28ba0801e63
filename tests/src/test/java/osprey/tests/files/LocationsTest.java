package osprey.tests.files;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import osprey.tests.harness.Sql;
import osprey.tests.harness.SqlFailure;
import osprey.tests.harness.TestServer;

/// Which files a location stands for, and which it may not reach.
class LocationsTest {
  private static final String CSV = "'csv'";

  @AutoClose private final Folder folder = new Folder();

  @ParameterizedTest
  @CsvSource(
      delimiter = ' ',
      textBlock =
          """
      d 1,2,3,4
      d/*.csv 1,2
      d/[a-b].* 1,2
      d/[^a].csv 2
      d/?.txt 3
      d/{a.csv,sub/e.csv} 1,4
      d/**/*.csv 1,2,4
      pxf://{dir}/d/?.csv?PROFILE=hdfs:csv 1,2
      pxf://agent:51200/{dir}/d/sub?profile=HdfsTextSimple&THREAD-SAFE=false 4
      pxf://[::1]:51200/{dir}/d/sub?Profile=file:text&SERVER=default 4
      """)
  void foldersAndGlobs(String location, String rows) {
    folder
        .put("d/a.csv", "1")
        .put("d/b.csv", "2")
        .put("d/c.txt", "3")
        .put("d/sub/e.csv", "4")
        .put("d/empty.csv", "");
    folder.put("d/_SUCCESS", "x").put("d/.a.csv.crc", "x").put("d/_temporary/f.csv", "5");

    assertThat(folder.read("n int", location, CSV)).containsExactlyInAnyOrder(rows.split(",", -1));
  }

  @Test
  void severalLocationsAndEncodedNames() {
    folder.put("a b.csv", "1").put("c%20d.csv", "2").put("e[1].csv", "3");

    assertThat(
            folder.read(
                "n int",
                "{uri}/a%20b.csv', '{uri}/c%20d.csv', '{uri}/e[1].csv', 'file://localhost/nowhere/../"
                    + folder.path("a b.csv"),
                CSV))
        .containsExactly("1", "2", "3", "1");
  }

  @Test
  void pxfsOwnClassesNameTheirProfile() {
    String plugins = "org.apache.hawq.pxf.plugins.hdfs.";
    String location =
        "pxf://{dir}/f?FRAGMENTER=%1$sHdfsDataFragmenter&ACCESSOR=%1$sLineBreakAccessor&RESOLVER=%1$sStringPassResolver"
            .formatted(plugins);

    assertThat(folder.put("f", "1").read("n int", location, CSV)).containsExactly("1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ' ',
      textBlock =
          """
      nowhere.csv 58P01 nowhere.csv
      *.none 58P01 *.none
      ../../catalog.db 42501 roots
      file:///etc/hostname 42501 roots
      file://elsewhere/x 0A000 slashes
      pxf://a/../../x?PROFILE=hdfs:text 42501 ..
      pxf://x 42601 options
      pxf://x?PROFILE=hdfs:text&profile=hdfs:csv 42601 twice
      pxf://x?SERVER=default 42601 PROFILE
      pxf://agent:70000/x?PROFILE=hdfs:text 42601 port
      pxf://x?PROFILE=hdfs:txt 42704 hdfs:text
      pxf://x?PROFILE=hdfs:text&SERVER=nowhere 42704 nowhere
      pxf://x?PROFILE=hdfs:text&SERVER=../files 42704 server
      pxf://x?PROFILE=hdfs:text&SKIP_HEADER_CONT=1 42601 skip_header_count
      pxf://x?FRAGMENTER=a.B&ACCESSOR=a.C&RESOLVER=a.D 0A000 PROFILE
      """)
  void refusals(String location, String state, String word) {
    SqlFailure failure = folder.readFailure("n int", location, CSV);

    assertThat(failure).hasMessageContaining(word);
    assertThat(failure.state()).isEqualTo(state);
  }

  @Test
  void aMissingPathMayBeAnEmptyTable() {
    assertThat(
            folder.read(
                "n int", "pxf://{dir}/none?PROFILE=hdfs:text&IGNORE_MISSING_PATH=true", CSV))
        .isEmpty();
  }

  @Test
  void errorsShowNoSecret() {
    assertThat(folder.readFailure("n int", "pxf://x?secretkey=hunter2&PROFILE", CSV))
        .hasMessageNotContaining("hunter2");
    assertThat(folder.readFailure("n int", "hdfs://me:hunter2@127.0.0.1:1/x", CSV))
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void linksAreResolvedBeforeTheRootsAreChecked(@TempDir Path outside) throws IOException {
    folder.put("in/a.csv", "1").put("loop/a.csv", "1");
    Files.createSymbolicLink(folder.path("inside"), folder.path("in"));
    Files.createSymbolicLink(
        folder.path("in/out.txt"), Files.writeString(outside.resolve("f"), "2"));
    Files.createSymbolicLink(folder.path("loop/up"), folder.path("loop"));

    assertThat(folder.read("n int", "inside/*.csv", CSV)).containsExactly("1");
    assertThat(folder.readFailure("n int", "in", CSV).state()).isEqualTo("42501");
    assertThat(folder.readFailure("n int", "loop", CSV).state()).isEqualTo("54000");
  }

  @Test
  void aRootAroundTheDataDirectoryDoesNotOpenIt(@TempDir Path root) throws IOException {
    Files.writeString(root.resolve("f.csv"), "n\n1\n");
    try (TestServer server =
            TestServer.start(root.resolve("data"), "--file-root", root.toString());
        Sql sql = server.sql()) {
      assertThat(sql.value("SELECT n FROM read_csv('%s/f.csv')".formatted(root))).isEqualTo("1");
      assertThat(sql.failure("SELECT * FROM read_csv('%s/data/*')".formatted(root)).state())
          .isEqualTo("42501");
      assertThat(sql.failure("COPY (SELECT 1) TO '%s/data/plugins/x.jar'".formatted(root)).state())
          .isEqualTo("42501");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "delta_0000001_0000001_0000/bucket_00000",
        "_delta_log/0.json",
        "metadata/v1.metadata.json"
      })
  void tablesWithDeadRowsAreNotReadAsFiles(String marker) {
    folder.put("t/" + marker, "1").put("t/part.csv", "1");

    assertThat(folder.readFailure("n int", "t", CSV).state()).isEqualTo("0A000");
    assertThat(folder.readFailure("n int", "t/*.csv", CSV).state()).isEqualTo("0A000");
  }

  @Test
  void foldersGiveColumnsAndFiltersSkipThem() {
    folder
        .put("d/Year=2023/city=a%2Fb/f", "1")
        .put("d/Year=2023/city=__HIVE_DEFAULT_PARTITION__/f", "2")
        .put("d/Year=2024/city=c/f", "bad");
    String table = folder.table("year int, n int, city text", "d", CSV);

    assertThat(folder.rows("SELECT * FROM %s WHERE year + 1 = 2024 ORDER BY n".formatted(table)))
        .containsExactly("2023|1|a/b", "2023|2|NULL");
    assertThat(
            folder.rows(
                "SELECT \"Year\" + 1, city FROM read_csv('{uri}/d', header => false) WHERE column1 = 'bad'"))
        .containsExactly("2025|c");
  }

  @Test
  void foreignTablesReadAndWrite() {
    folder.put("d/a.csv", "id;name\n1;\nx;y\n");
    folder.run(
        """
        CREATE EXTENSION IF NOT EXISTS pxf_fdw;
        CREATE SERVER {dir} FOREIGN DATA WRAPPER hdfs_pxf_fdw OPTIONS (config 'default');
        CREATE USER MAPPING FOR CURRENT_USER SERVER {dir};
        CREATE FOREIGN TABLE people (id int, name text OPTIONS (force_not_null 'true')) SERVER {dir}
          OPTIONS (resource '/{dir}/d', format 'csv', delimiter ';', header 'true', reject_limit '5');
        CREATE FOREIGN TABLE typed (id int) SERVER {dir} OPTIONS (resource '{dir}/p', format 'parquet', compression_codec 'zstd');
        INSERT INTO people VALUES (2, 'b');
        INSERT INTO typed SELECT id FROM people
        """);

    assertThat(folder.rows("SELECT * FROM people JOIN typed USING (id) ORDER BY id"))
        .containsExactly("1|", "2|b");
    assertThat(
            folder
                .failure("CREATE FOREIGN TABLE bad (id int) SERVER {dir} OPTIONS (format 'csv')")
                .state())
        .isEqualTo("HV002");
  }
}
