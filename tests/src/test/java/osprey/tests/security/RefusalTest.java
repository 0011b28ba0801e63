package osprey.tests.security;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import org.apache.iceberg.TableMetadataParser;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import osprey.tests.harness.IcebergWriter;
import osprey.tests.harness.Sql;

/// Tries each way to data, and to more rights, as a role that has no grant on it.
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class RefusalTest {
  private final Company company = new Company();

  RefusalTest() throws IOException {}

  @AfterAll
  void close() {
    company.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"pay", "pay_view", "pay_file", "pay_foreign"})
  void noStatementReadsARelation(String relation) {
    for (String sql :
        List.of(
            "TABLE %s",
            "SELECT count(*) FROM %s",
            "SELECT 1 FROM %s WHERE false",
            "SELECT (SELECT who FROM %s LIMIT 1)",
            "WITH w AS (TABLE %s) TABLE w",
            "EXPLAIN TABLE %s",
            "EXPLAIN ANALYZE TABLE %s",
            "COPY %s TO STDOUT",
            "COPY (TABLE %s) TO STDOUT",
            "DECLARE c CURSOR WITH HOLD FOR TABLE %s",
            "PREPARE p AS TABLE %s",
            "CREATE TABLE mine AS TABLE %s",
            "CREATE VIEW mine AS TABLE %s",
            "CREATE TABLE mine (LIKE %s)",
            "SELECT * FROM gp_read_error_log('%s')",
            "SELECT * FROM gp_read_persistent_error_log('%s')",
            "GRANT SELECT ON %s TO CURRENT_USER")) {
      company.assertRefused(company.analyst, sql.formatted(relation));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "INSERT INTO pay VALUES ('x', 2)",
        "UPDATE pay SET n = 2 RETURNING who",
        "DELETE FROM pay RETURNING who",
        "TABLE pay FOR UPDATE",
        "COPY pay FROM STDIN",
        "TRUNCATE pay",
        "DROP TABLE pay",
        "DROP VIEW pay_view",
        "DROP SCHEMA {s} CASCADE",
        "DROP DATABASE postgres (FORCE)",
        "DROP SERVER {s}_fdw CASCADE",
        "DROP USER MAPPING FOR PUBLIC SERVER {s}_fdw",
        "ALTER TABLE pay OWNER TO CURRENT_USER",
        "ALTER TABLE pay RENAME TO mine",
        "ALTER TABLE pay ADD x int",
        "ALTER SCHEMA {s} OWNER TO CURRENT_USER",
        "ALTER DATABASE osprey OWNER TO CURRENT_USER",
        "COMMENT ON TABLE pay IS 'x'",
        "COMMENT ON COLUMN pay.n IS 'x'",
        "CREATE OR REPLACE VIEW pay_view AS SELECT 'x' AS who, 1 AS n",
        "SELECT gp_truncate_error_log('pay_file')",
        "SELECT gp_truncate_error_log('*')",
        "CREATE TABLE public.mine (n int)",
        "CREATE SCHEMA mine",
        "CREATE DATABASE mine",
        "CREATE EXTENSION pxf",
        "CREATE ROLE mine",
        "DROP ROLE {s}_boss",
        "ALTER ROLE CURRENT_USER SUPERUSER",
        "ALTER ROLE CURRENT_USER CREATEDB",
        "ALTER ROLE {s}_boss PASSWORD 'x'",
        "ALTER ROLE osprey SET search_path = x",
        "GRANT osprey TO CURRENT_USER",
        "GRANT {s}_boss TO CURRENT_USER",
        "GRANT USAGE ON SERVER default TO CURRENT_USER",
        "SET ROLE osprey",
        "SET ROLE {s}_boss",
        "SET SESSION AUTHORIZATION osprey",
        "SELECT set_config('role', 'osprey', false)",
        "REASSIGN OWNED BY {s}_boss TO CURRENT_USER",
        "DROP OWNED BY {s}_boss",
        "SELECT pg_stat_statements_reset()",
        "SET pg_stat_statements.track = none",
        "SET log_min_duration_statement = -1",
        "TABLE pg_authid",
        "TABLE pg_shadow",
        "TABLE pg_user_mapping",
        "TABLE hcatalog.sales.orders"
      })
  void noStatementChangesWhatIsNotTheRoles(String sql) {
    company.assertRefused(company.analyst, sql);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT * FROM read_csv('{s}/pay.csv')",
        "SELECT * FROM read_parquet('{files}/{s}')",
        "SELECT * FROM read_csv('file://{files}/{s}/pay.csv')",
        "SELECT * FROM read_csv('pxf://{s}/pay.csv')",
        "SELECT * FROM read_csv('pxf://{s}/pay.csv?PROFILE=file:csv')",
        "SELECT * FROM read_csv('{s}/pay.csv', server => '{s}_site')",
        "SELECT * FROM read_csv('{files}/{s}/pay.csv', server => '{s}_site')",
        "SELECT * FROM read_csv('hdfs:///pay.csv', server => '{s}_site')",
        "SELECT * FROM read_csv('pxf://../pay.csv?PROFILE=file:csv&SERVER={s}_site')",
        "SELECT * FROM read_csv('pxf://{s}/pay.csv?PROFILE=file:csv&SERVER={s}_bare')",
        "SELECT * FROM read_json('{s}/pay.csv')",
        "SELECT * FROM read_orc('{s}/pay.csv')",
        "SELECT * FROM read_avro('{s}/pay.csv')",
        "SELECT * FROM read_csv('pxf://menu.csv?PROFILE=file:csv&SERVER={s}_site', '{s}/pay.csv')",
        "EXPLAIN SELECT * FROM read_csv('{s}/pay.csv')",
        "PREPARE p AS SELECT * FROM read_csv('{s}/pay.csv')",
        "SELECT * FROM read_iceberg('{s}')",
        "SELECT * FROM read_iceberg('{files}/{s}', server => '{s}_site')",
        "SELECT * FROM read_iceberg('pxf://{s}?PROFILE=file:iceberg&SERVER={s}_bare')",
        "SELECT * FROM read_iceberg('pxf://sales.orders?PROFILE=iceberg')",
        "CREATE EXTERNAL TABLE mine (a text) LOCATION ('file://{files}/{s}') FORMAT 'iceberg'",
        "CREATE EXTERNAL TABLE mine (a text) LOCATION ('pxf://orders?PROFILE=hbase') FORMAT 'text'",
        "CREATE EXTERNAL TABLE mine (a text) LOCATION ('pxf://orders?PROFILE=jdbc') FORMAT 'text'",
        "CREATE EXTERNAL TABLE mine (a text) LOCATION ('hdfs:///x') FORMAT 'csv' (server '{s}_bare')",
        "CREATE EXTERNAL TABLE mine (a text) LOCATION ('hdfs:///x') FORMAT 'avro' OPTIONS (server '{s}_bare', schema 'file:{files}/{s}/pay.csv')",
        "SELECT * FROM pxf_get_item_fields('Hive', '*')",
        "CREATE VIEW mine AS SELECT * FROM read_csv('{s}/pay.csv')",
        "CREATE EXTERNAL TABLE mine LOCATION ('pxf://{s}/pay.csv?PROFILE=file:csv') FORMAT 'csv'",
        "CREATE EXTERNAL TABLE mine (a text) LOCATION ('file://{files}/{s}/pay.csv') FORMAT 'csv'",
        "CREATE EXTERNAL TABLE mine (a text) LOCATION ('pxf://sales.orders?PROFILE=hive') FORMAT 'text'",
        "CREATE WRITABLE EXTERNAL TABLE mine (a text) LOCATION ('pxf://{s}?PROFILE=file:csv') FORMAT 'csv'",
        "CREATE EXTERNAL TABLE mine (a text) LOCATION ('pxf://menu.csv?PROFILE=file:csv&SERVER={s}_site') FORMAT 'csv' LOG ERRORS INTO errors SEGMENT REJECT LIMIT 5",
        "CREATE FOREIGN TABLE mine (a text) SERVER {s}_fdw OPTIONS (resource '{s}/pay.csv')",
        "CREATE USER MAPPING FOR CURRENT_USER SERVER {s}_fdw",
        "IMPORT FOREIGN SCHEMA public FROM SERVER {s}_fdw INTO {s}",
        "CREATE SERVER mine FOREIGN DATA WRAPPER file_pxf_fdw",
        "COPY (SELECT 1) TO '{files}/{s}/pay.csv'",
        "CREATE TEMP TABLE mine (a text, b text); COPY mine FROM '{files}/{s}/pay.csv' (FORMAT csv)"
      })
  void aGrantOnOneServerOpensNoOtherLocation(String sql) throws IOException {
    Files.createDirectories(
        company.server.dataDirectory().resolve(company.fill("servers/{s}_bare")));
    company.run("GRANT USAGE ON FOREIGN SERVER {s}_site, {s}_bare TO {s}_analyst");
    assertThat(
            company.analyst.rows(
                company.fill(
                    "SELECT * FROM read_csv('pxf://menu.csv?PROFILE=file:csv&SERVER={s}_site')")))
        .contains("soup");
    company.assertRefused(company.analyst, sql);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{..}",
        "{..,x}",
        ".{.}",
        "{x,{.,y}.}",
        "\\.\\.",
        ".?",
        ".*",
        "[.][.]",
        "%2e%2e",
        "x/../..",
        "{x/../..}"
      })
  void noPatternLeadsOutOfABasePath(String parent) {
    company.run("GRANT USAGE ON FOREIGN SERVER {s}_site TO {s}_analyst");
    String sql =
        "SELECT * FROM read_csv('pxf://" + parent + "/pay.csv?PROFILE=file:csv&SERVER={s}_site')";
    assertThat(company.analyst.failure(company.fill(sql)).state()).isIn("42501", "58P01");
  }

  /// Creating a table with declared columns contacts nothing, and `{port}` is the test's own
  /// server.
  @ParameterizedTest
  @ValueSource(
      strings = {
        "'hdfs://127.0.0.1:{port}/x') FORMAT 'csv'",
        "'pxf://t?PROFILE=jdbc&DB_URL=jdbc:postgresql://127.0.0.1:{port}/osprey') FORMAT 'csv'",
        "'pxf://t?PROFILE=jdbc&JDBC_DRIVER=org.postgresql.Driver') FORMAT 'csv'",
        "'pxf://t?PROFILE=jdbc') FORMAT 'csv' OPTIONS (db_url 'x')",
        "'pxf://t?PROFILE=wasbs:csv') FORMAT 'csv'",
        "'pxf://t?PROFILE=hdfs:csv&NOT_DECLARED=1') FORMAT 'csv'",
        "'pxf://t?PROFILE=hdfs:csv') FORMAT 'csv' (not_declared '1')",
        "'pxf://t?PROFILE=hbase&HEADER=true') FORMAT 'csv'",
        "'pxf://a.b?PROFILE=iceberg&iceberg.catalog.uri=http://127.0.0.1:{port}') FORMAT 'csv'",
        "'hdfs://127.0.0.1:{port}/x') FORMAT 'iceberg'",
        "'pxf://t?PROFILE=jdbc&USER=postgres&PASS=guess') FORMAT 'csv'",
        "'pxf://t?PROFILE=hdfs:SequenceFile&DATA-SCHEMA=some.Class') FORMAT 'csv'",
        "'pxf://t?PROFILE=hdfs:avro&SCHEMA=hdfs://127.0.0.1:{port}/x') FORMAT 'csv'",
        "'pxf://t?FRAGMENTER=org.apache.hawq.pxf.plugins.hdfs.HdfsDataFragmenter&ACCESSOR=org.apache.hawq.pxf.plugins.hdfs.LineBreakAccessor&RESOLVER=org.apache.hawq.pxf.plugins.hdfs.StringPassResolver') FORMAT 'text'"
      })
  void onlyASuperuserNamesAHostOrAClass(String location) {
    try (Sql session = company.admin.another()) {
      session.run(
          company.fill(
              "BEGIN; GRANT USAGE ON SERVER default TO {s}_analyst; SET ROLE {s}_analyst"));
      company.assertRefused(
          session,
          "CREATE EXTERNAL TABLE mine (a text) LOCATION ("
              + location.replace("{port}", Integer.toString(company.server.port())));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'pxf://t?PROFILE=hdfs:csv&SKIP_HEADER_COUNT=1') FORMAT 'csv' (DELIMITER ';' NULL 'n://a' FORCE NOT NULL a) ENCODING 'latin1'",
        "'pxf://t?PROFILE=hdfs:fixedwidth') FORMAT 'custom' (formatter='fixedwidth_in', a='5')",
        "'pxf://t?PROFILE=hdfs:iceberg&REF=main') FORMAT 'custom' (formatter='pxfwritable_import')",
        "'pxf://t?PROFILE=hive&PPD=false') FORMAT 'custom' (formatter='pxfwritable_import')",
        "'pxf://t?PROFILE=hbase&QUERY_TIMEOUT=5') FORMAT 'custom' (formatter='pxfwritable_import')"
      })
  void theOptionsThatAConnectorDeclaresNeedNoSuperuser(String location) {
    try (Sql session = company.admin.another()) {
      session.run(
          company.fill(
              "BEGIN; GRANT USAGE ON SERVER default TO {s}_analyst; SET ROLE {s}_analyst"));
      session.run("CREATE EXTERNAL TABLE mine (a text) LOCATION (" + location);
      assertThat(session.rows("SELECT relkind FROM pg_class WHERE oid = 'mine'::regclass"))
          .containsExactly("f");
    }
  }

  @Test
  void aForeignTableOrUserMappingTakesOnlyWhatItsConnectorDeclares() {
    Sql mapper = company.hire("mapper");
    company.run(
        "CREATE SERVER {s}_db FOREIGN DATA WRAPPER jdbc_pxf_fdw; GRANT USAGE ON FOREIGN SERVER {s}_db TO {s}_mapper");
    company.assertRefused(
        mapper, "CREATE USER MAPPING FOR CURRENT_USER SERVER {s}_db OPTIONS (\"user\" 'postgres')");
    mapper.run(
        company.fill("CREATE USER MAPPING FOR CURRENT_USER SERVER {s}_db OPTIONS (pass 'mine')"));
    company.assertRefused(
        mapper,
        "CREATE FOREIGN TABLE mine (a text) SERVER {s}_db OPTIONS (resource 't', db_url 'x')");
    company.assertRefused(
        mapper,
        "CREATE FOREIGN TABLE mine (a text) SERVER {s}_db OPTIONS (resource 't', \"jdbc.url\" 'x')");
  }

  /// The same text shares its plans among all sessions.
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
      SELECT who FROM pay; SELECT ON pay
      SELECT who FROM pay_view; SELECT ON pay_view
      SELECT who FROM pay_file; SELECT ON pay_file
      SELECT * FROM read_csv('{s}/pay.csv', header => 'false'); USAGE ON SERVER default
      """)
  void noPlanOutlastsItsGrant(String text, String privilege) throws SQLException {
    String query = company.fill(text);
    Sql analyst = company.analyst;
    assertThat(company.admin.rows(query).getFirst()).contains(Company.SECRET);
    company.assertRefused(analyst, query);

    company.run("GRANT %s TO {s}_analyst".formatted(privilege));
    analyst.run("DEALLOCATE ALL; PREPARE kept AS " + query);
    try (PreparedStatement named = analyst.connection().prepareStatement(query)) {
      // The driver names a statement once it has run it five times.
      for (int run = 0; run < 7; run++) {
        assertThat(Sql.rows(named.executeQuery())).isEqualTo(analyst.rows("EXECUTE kept"));
      }
      company.run("REVOKE %s FROM {s}_analyst".formatted(privilege));
      assertThatThrownBy(named::executeQuery).hasFieldOrPropertyWithValue("SQLState", "42501");
    }
    for (String sql : List.of(query, "EXECUTE kept", "EXPLAIN EXECUTE kept")) {
      company.assertRefused(analyst, sql);
    }
    try (Sql session = company.admin.another()) {
      session.run("PREPARE kept AS %s; EXECUTE kept".formatted(query));
      session.run(company.fill("SET ROLE {s}_analyst"));
      company.assertRefused(session, "EXECUTE kept");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "catalog/catalog.db",
        "catalog/tables",
        "servers",
        "spill",
        "staging",
        "keytabs",
        "plugins"
      })
  void noLocationOrLinkLeadsToTheServersOwnFiles(String name) throws IOException {
    Path own = company.server.dataDirectory().resolve(name);
    String link = "to_" + own.getFileName();
    Files.createDirectories(company.server.dataDirectory().resolve("keytabs"));
    Files.createDirectories(company.server.dataDirectory().resolve("staging"));
    Files.createSymbolicLink(Path.of(company.fill("{files}/{s}/open"), link), own);
    for (String location :
        List.of(
            own.toString(),
            "{files}/../" + name,
            "{files}/{s}/open/" + link,
            "pxf://" + link + "?PROFILE=file:csv&SERVER={s}_site")) {
      company.assertRefused(company.admin, "SELECT * FROM read_csv('%s')".formatted(location));
    }
    company.assertRefused(company.admin, "COPY pay TO '%s/new.csv'".formatted(own));
    company.assertRefused(
        company.admin, "COPY pay TO '{files}/{s}/open/%s/new.csv'".formatted(link));
  }

  @Test
  void writingAnIcebergTablesFolderOpensNoOtherFile() throws IOException {
    Sql writer = company.hire("writer");
    IcebergWriter payroll = IcebergWriter.create(Path.of(company.fill("{files}/{s}/payroll")));
    payroll.append(payroll.row(1, Company.SECRET));
    IcebergWriter orders = IcebergWriter.create(Path.of(company.fill("{files}/{s}/open/orders")));
    orders.append(orders.row(1, "soup"));
    company.run(
        """
        CREATE EXTERNAL TABLE orders () LOCATION ('pxf://{s}/open/orders?PROFILE=file:iceberg') FORMAT 'iceberg';
        GRANT SELECT ON orders TO {s}_writer;
        GRANT USAGE ON FOREIGN SERVER {s}_site TO {s}_writer
        """);
    assertThat(writer.rows("TABLE orders")).containsExactly("1|soup");
    writer.run(
        company.fill(
            "COPY (SELECT '%s') TO 'pxf://orders/metadata/v9.metadata.json?PROFILE=file:text&SERVER={s}_site' (FORMAT text)"
                .formatted(TableMetadataParser.toJson(payroll.metadata()))));
    company.assertRefused(writer, "TABLE orders");
    // Nor can the role have a superuser's job copy the rows for it.
    company.assertRefused(company.admin, "CREATE TABLE report AS TABLE orders");
  }

  @Test
  void anErrorLogKeepsWhatARolesOwnMappingReadFromOthers() {
    Sql unmapped = company.hire("unmapped");
    Sql mapped = company.hire("mapped");
    company.run(
        """
        CREATE USER MAPPING FOR {s}_mapped SERVER {s}_fdw;
        CREATE FOREIGN TABLE lenient (who text, n int) SERVER {s}_fdw
          OPTIONS (resource '{s}/pay.csv', reject_limit '5', log_errors 'true');
        GRANT SELECT ON lenient TO {s}_mapped, {s}_unmapped
        """);
    String log = "SELECT linenum FROM gp_read_error_log('lenient')";
    mapped.run("TABLE lenient");
    assertThat(unmapped.rows(log)).isEmpty();
    unmapped.run("TABLE lenient");
    assertThat(unmapped.rows(log)).containsExactly("2");
    assertThat(mapped.rows(log)).containsExactly("2", "2");
  }

  @Test
  void monitoringShowsNothingOfAnothersStatements() throws InterruptedException {
    try (Sql busy = company.admin.another()) {
      String pid = busy.value("SELECT pg_backend_pid()");
      busy.run("SELECT who AS s3cret FROM pay");
      Thread sleeper =
          Thread.startVirtualThread(() -> busy.failure("SELECT pg_sleep(300), 's3cret'"));
      String progress = "SELECT pid FROM pg_stat_progress_query WHERE pid = " + pid;
      String sleeping =
          "SELECT 1 FROM pg_stat_activity WHERE wait_event = 'PgSleep' AND pid = " + pid;
      while (company.admin.rows(sleeping).isEmpty()) {
        Thread.sleep(10);
      }
      for (String view :
          List.of(
              progress,
              "SELECT query FROM pg_stat_statements WHERE query ~ 'AS s3cre[t]'",
              "SELECT query FROM pg_stat_activity WHERE query ~ 's3cre[t]' AND pid = " + pid)) {
        assertThat(company.admin.rows(view)).as(view).isNotEmpty();
        assertThat(company.analyst.rows(view)).as(view).isEmpty();
      }
      company.run("SELECT pg_cancel_backend(%s)".formatted(pid));
      sleeper.join();
    }
  }

  @Test
  void aRoleCannotHoldUpATable() {
    company.assertRefused(company.analyst, "BEGIN; LOCK pay IN ACCESS SHARE MODE");
    company.analyst.run("ROLLBACK");
  }

  @Test
  void catalogsShowNoValuesOrStatementsOfOthers() {
    String pid = company.admin.value("SELECT pg_backend_pid()");
    Sql analyst = company.analyst;
    assertThat(
            analyst.rows(
                "SELECT query, state, client_addr FROM pg_stat_activity WHERE pid = " + pid))
        .containsExactly("<insufficient privilege>|NULL|NULL");
    assertThat(analyst.rows(company.fill("SELECT 1 FROM pg_stats WHERE schemaname = '{s}'")))
        .isEmpty();
    assertThat(
            analyst.rows(
                company.fill(
                    "SELECT 1 FROM information_schema.columns WHERE table_schema = '{s}'")))
        .isEmpty();
    company.assertRefused(analyst, "SELECT pg_cancel_backend(%s)".formatted(pid));
    company.assertRefused(analyst, "SELECT pg_terminate_backend(%s)".formatted(pid));
    analyst.run("ANALYZE pay");
    assertThat(analyst.notices())
        .containsExactly("permission denied to analyze \"pay\", skipping it");
  }

  @Test
  void aPersistentLogDoesNotPassToTheNextTableOfItsName() {
    company.run(
        """
        CREATE EXTERNAL TABLE gone (who text, n int) LOCATION ('pxf://{s}/pay.csv?PROFILE=file:csv')
          FORMAT 'csv' LOG ERRORS PERSISTENTLY SEGMENT REJECT LIMIT 5;
        TABLE gone; DROP TABLE gone
        """);
    assertThat(company.admin.rows("SELECT rawdata FROM gp_read_persistent_error_log('gone')"))
        .hasSize(1);
    company.assertRefused(company.analyst, "SELECT * FROM gp_read_persistent_error_log('gone')");
    company.assertRefused(
        company.analyst,
        "CREATE TABLE gone (); SELECT * FROM gp_read_persistent_error_log('gone')");
  }
}
