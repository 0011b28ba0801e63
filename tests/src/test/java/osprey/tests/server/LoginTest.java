package osprey.tests.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import osprey.tests.harness.Psql;
import osprey.tests.harness.Sql;
import osprey.tests.harness.SqlFailure;
import osprey.tests.harness.TestServer;

class LoginTest {
  private final TestServer server = TestServer.shared();

  private SqlFailure refusal(String database, Map<String, String> properties) {
    return catchThrowableOfType(SqlFailure.class, () -> server.connect(database, properties));
  }

  @Test
  void psqlLogsInWithThePrivatePasswordFile() throws IOException {
    assertThat(Files.getPosixFilePermissions(server.dataDirectory().resolve("pgpass")))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    assertThat(Psql.run(server, "SELECT current_user, current_database();", "-At"))
        .isEqualTo("osprey|osprey\n");
  }

  @Test
  void aWrongPasswordAndAnUnknownUserLookAlike() {
    assertThat(refusal("osprey", Map.of("password", "wrong")).state()).isEqualTo("28P01");
    assertThat(refusal("osprey", Map.of("user", "nobody")).state()).isEqualTo("28P01");
  }

  @Test
  void anUnknownDatabaseOrSettingIsRefused() {
    assertThat(refusal("absent", Map.of()).state()).isEqualTo("3D000");
    assertThat(refusal("osprey", Map.of("options", "-c absent=1")).state()).isEqualTo("42704");
  }

  @Test
  void resetReturnsToTheStartUpOptions() throws SQLException {
    Map<String, String> options = Map.of("options", "-c search_path=a,\\ b --lock-timeout=2000");
    try (Connection connection = server.connect("postgres", options)) {
      connection.createStatement().execute("SET search_path = c; RESET ALL");
      String query = "SELECT current_setting('search_path'), current_setting('lock_timeout')";
      assertThat(Sql.rows(connection.createStatement().executeQuery(query)))
          .containsExactly("a, b|2s");
    }
  }

  @Test
  void thePasswordAndTheTablesOutliveARestart(@TempDir Path directory) {
    String password;
    String table;
    try (TestServer first = TestServer.start(directory);
        Sql sql = first.sql()) {
      password = first.password();
      table = sql.schema() + ".kept";
      sql.run("CREATE TABLE kept AS SELECT 7 AS n");
      sql.run("BEGIN; INSERT INTO kept VALUES (8)");
    }
    try (TestServer second = TestServer.start(directory);
        Sql sql = second.sql()) {
      assertThat(second.password()).isEqualTo(password).hasSizeGreaterThan(20);
      assertThat(sql.rows("TABLE " + table)).containsExactly("7");
    }
  }

  @Test
  void aPortInUseIsNamed(@TempDir Path directory) {
    assertThatThrownBy(() -> TestServer.start(directory, "--port", "" + server.port()))
        .hasMessageContaining("could not listen on");
  }
}
