package osprey.tests.kerberos;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import osprey.tests.harness.SiteFiles;
import osprey.tests.harness.Sql;
import osprey.tests.harness.TestHdfs;

/// Each service of a secured cluster takes a session for its login role.
class ImpersonationTest {
  private final SecureLake lake = SecureLake.SHARED;
  @AutoClose private final Sql ada = lake.osprey.sql("ada");
  @AutoClose private final Sql bob = lake.osprey.sql("bob");

  @ParameterizedTest
  @EnumSource
  void aRoleReadsItsOwnTableAndNoOther(Service service) {
    assertThat(service.read(ada, "default", "ada")).containsExactly("ada");
    assertThat(service.read(bob, "default", "bob")).containsExactly("bob");
    assertThatThrownBy(() -> service.read(bob, "default", "ada"))
        .hasMessageStartingWith("42501")
        .hasMessageContaining("bob");
  }

  @ParameterizedTest
  @EnumSource
  void aRoleThatTheClusterDoesNotAllowIsRefused(Service service) {
    try (Sql eve = lake.osprey.sql("eve")) {
      assertThatThrownBy(() -> service.read(eve, "default", "ada"))
          .hasMessageContainingAll("42501", "impersonate eve", "hadoop.proxyuser");
    }
  }

  @Test
  void theMetastoreItselfKnowsTheRole() {
    String fields = "SELECT fieldname FROM pxf_get_item_fields('Hive', 'default.ada')";
    assertThat(ada.rows(fields)).containsExactly("name");
    assertThat(bob.failure(fields)).hasMessageContainingAll("42501", "metastore", "user=bob");
  }

  @Test
  void neitherSetRoleNorAViewLendsAnotherRolesFiles() {
    lake.run("GRANT ada TO bob");
    ada.run(
        "CREATE VIEW lent AS SELECT * FROM read_csv('hdfs:///home/ada/text', header => 'false')");
    assertThat(ada.rows("TABLE lent")).containsExactly("ada");
    assertThat(bob.failure("TABLE lent")).hasMessageContainingAll("42501", "user=bob");
    bob.run("SET ROLE ada");
    assertThat(bob.failure("TABLE lent")).hasMessageContainingAll("42501", "user=bob");
    lake.run("REVOKE ada FROM bob");
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "orc", "csv"})
  void noCacheShowsAFileThatHdfsWouldRefuse(String format) {
    String file = "/shared/pay." + format;
    ada.run(
        "COPY (SELECT g AS n FROM generate_series(1, 5000) g) TO 'hdfs://%s' (FORMAT %s%s)"
            .formatted(file, format, format.equals("csv") ? ", HEADER" : ""));
    lake.hdfs("-setfacl --set user::rw-,user:eve:r--,group::---,other::--- " + file);
    String table = "read_%s('hdfs://%s')".formatted(format, file);
    List<String> queries =
        List.of(
            "SELECT sum(n) FROM " + table,
            "SELECT count(*) FROM " + table,
            "EXPLAIN SELECT * FROM " + table);
    Runnable bobIsRefused =
        () -> queries.forEach(query -> assertThat(bob.failure(query).state()).isEqualTo("42501"));
    warm(ada, queries);
    bobIsRefused.run();
    // Neither change shows in the file's status.
    lake.hdfs("-setfacl -m user:bob:r-- " + file);
    warm(bob, queries);
    lake.hdfs("-setfacl -x user:bob " + file);
    bobIsRefused.run();
    lake.hdfs("-setfacl --set user::rw-,group::r--,other::r-- " + file);
    warm(bob, queries);
    lake.hdfs("deny=bob");
    try {
      bobIsRefused.run();
    } finally {
      lake.hdfs("deny=");
    }
  }

  @Test
  void anErrorLogShowsARoleOnlyWhatTheClusterGaveIt() {
    ada.run(
        """
        CREATE EXTERNAL TABLE misread (n int) LOCATION ('hdfs:///home/ada/text') FORMAT 'csv' LOG ERRORS SEGMENT REJECT LIMIT 5;
        GRANT SELECT ON misread TO bob;
        TABLE misread
        """);
    String log = "SELECT rawdata FROM gp_read_error_log('misread')";
    assertThat(ada.rows(log)).containsExactly("ada");
    assertThat(bob.rows(log)).isEmpty();
    try (Sql superuser = lake.osprey.sql(SecureLake.OSPREY)) {
      assertThat(superuser.rows(log)).containsExactly("ada");
    }
  }

  private static void warm(Sql session, List<String> queries) {
    for (int run = 0; run < 3; run++) {
      assertThat(session.value(queries.getFirst())).isEqualTo("12502500");
      queries.forEach(session::run);
    }
  }

  @Test
  void aWriteIsStagedCommittedAndDiscardedAsItsRole() {
    ada.run(
        """
        CREATE WRITABLE EXTERNAL TABLE notes (n int) LOCATION ('hdfs:///home/ada/notes') FORMAT 'parquet';
        GRANT INSERT ON notes TO bob
        """);
    ada.run("BEGIN; INSERT INTO notes VALUES (1); ROLLBACK; INSERT INTO notes VALUES (2)");
    assertThat(bob.failure("INSERT INTO notes VALUES (3)").state()).isEqualTo("42501");
    assertThat(ada.rows("TABLE notes")).containsExactly("2");
    assertThat(lake.hdfs("-stat %u /home/ada/notes/*").lines()).containsExactly("ada");
  }

  @Test
  void twoPrincipalsAndAnInsecureClusterServeAtOnce(@TempDir Path folder) throws Exception {
    addOtherServers(folder);
    String insecure = "SELECT * FROM read_csv('pxf://name.csv?PROFILE=hdfs:csv&SERVER=insecure')";
    List<Callable<Void>> work = new ArrayList<>();
    for (Service service : Service.values()) {
      for (String user : List.of("ada", "bob")) {
        work.add(
            () -> {
              try (Sql session = lake.osprey.sql(user)) {
                for (int round = 0; round < 3; round++) {
                  assertThat(service.read(session, "default", user)).containsExactly(user);
                  assertThat(service.read(session, "reports", "reports"))
                      .containsExactly("reports");
                  assertThat(session.rows(insecure)).containsExactly("anyone");
                  assertThatThrownBy(() -> service.read(session, "reports", user))
                      .hasMessageContainingAll("42501", "reports");
                }
              }
              return null;
            });
      }
    }
    try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
      for (Future<Void> done : threads.invokeAll(work)) {
        done.get();
      }
    }
  }

  private void addOtherServers(Path folder) throws IOException {
    lake.addServer(
        "reports",
        Map.of(
            "pxf.service.kerberos.principal", Realm.principal("reports"),
            "pxf.service.kerberos.keytab", "${pxf.base}/../reports.keytab",
            "pxf.service.user.impersonation", "false"));
    Path open = Files.createDirectory(folder.resolve("open"));
    Files.writeString(open.resolve("name.csv"), "name\nanyone\n");
    TestHdfs.upload(open.toString());
    SiteFiles.write(
        lake.dataDirectory.resolve("servers/insecure/core-site.xml"),
        Map.of("fs.defaultFS", TestHdfs.uri(), "pxf.fs.basePath", open.toString()));
    lake.run("GRANT USAGE ON FOREIGN SERVER insecure TO staff");
  }

  @ParameterizedTest
  @EnumSource
  void aPrincipalMayActAsOneFixedUser(Service service) throws IOException {
    lake.addServer(
        "fixed", Map.of("pxf.service.user.impersonation", "false", "pxf.service.user.name", "ada"));
    assertThat(service.read(bob, "fixed", "ada")).containsExactly("ada");
  }
}
