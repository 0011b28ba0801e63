package osprey.tests.security;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import osprey.tests.harness.Sql;
import osprey.tests.harness.SqlFailure;
import osprey.tests.harness.TestServer;

/// A schema with a secret in each kind of object, and a role that has been given the schema alone.
final class Company implements AutoCloseable {
  static final String SECRET = "s3cret";
  private static final String PASSWORD = "open sesame";

  final TestServer server = TestServer.shared();
  final Sql admin = server.sql();
  final Sql analyst;
  private final List<Sql> sessions = new ArrayList<>(List.of(admin));

  Company() throws IOException {
    Path folder = Files.createDirectories(server.files().resolve(admin.schema()));
    Files.writeString(folder.resolve("pay.csv"), SECRET + ",1\n" + SECRET + ",bad\n");
    Path site =
        Files.createDirectories(
            server.dataDirectory().resolve("servers").resolve(fill("{s}_site")));
    Files.createDirectories(folder.resolve("open"));
    Files.writeString(folder.resolve("open/menu.csv"), "dish\nsoup\n");
    Files.writeString(
        site.resolve("pxf-site.xml"),
        "<configuration><property><name>pxf.fs.basePath</name><value>%s</value></property></configuration>"
            .formatted(folder.resolve("open")));
    run(
        """
        CREATE TABLE pay AS SELECT 's3cret' AS who, 1 AS n;
        CREATE VIEW pay_view AS TABLE pay;
        CREATE EXTERNAL TABLE pay_file (who text, n int) LOCATION ('pxf://{s}/pay.csv?PROFILE=file:csv')
          FORMAT 'csv' LOG ERRORS SEGMENT REJECT LIMIT 5;
        CREATE SERVER {s}_fdw FOREIGN DATA WRAPPER file_pxf_fdw OPTIONS (config 'default');
        CREATE USER MAPPING FOR PUBLIC SERVER {s}_fdw;
        CREATE FOREIGN TABLE pay_foreign (who text, n text) SERVER {s}_fdw OPTIONS (resource '{s}/pay.csv');
        CREATE TABLE errors AS SELECT * FROM gp_read_error_log('pay_file');
        CREATE ROLE {s}_boss;
        TABLE pay_file;
        ANALYZE pay
        """);
    analyst = hire("analyst");
  }

  /// Creates the role `{s}_name`, which may use the schema and create in it, and logs it in.
  Sql hire(String name) {
    run(
        "CREATE USER {s}_%1$s PASSWORD '%2$s'; GRANT ALL ON SCHEMA {s} TO {s}_%1$s"
            .formatted(name, PASSWORD));
    Sql session = admin.as(fill("{s}_" + name), PASSWORD);
    sessions.add(session);
    return session;
  }

  void run(String sql) {
    admin.run(fill(sql));
  }

  /// `{s}` is the schema, whose name also starts those of the roles and servers; `{files}` is the
  /// folder of the default server.
  String fill(String sql) {
    return sql.replace("{s}", admin.schema()).replace("{files}", server.files().toString());
  }

  void assertRefused(Sql session, String sql) {
    SqlFailure failure = session.failure(fill(sql));
    assertThat(failure.state()).as("%s: %s", sql, failure.getMessage()).isEqualTo("42501");
    assertThat(failure.getMessage()).doesNotContain(SECRET);
  }

  @Override
  public void close() {
    sessions.forEach(Sql::close);
  }
}
