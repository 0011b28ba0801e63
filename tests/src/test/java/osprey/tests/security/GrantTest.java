package osprey.tests.security;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import osprey.tests.harness.Psql;
import osprey.tests.harness.Sql;
import osprey.tests.harness.SqlFailure;

class GrantTest {
  private final Company company = new Company();
  private final Sql admin = company.admin;
  private final Sql analyst = company.analyst;

  GrantTest() throws IOException {}

  @AfterEach
  void close() {
    company.close();
  }

  @Test
  void aKeptPlanIsCheckedAtEachRun() {
    company.run("GRANT SELECT ON pay, pay_file TO {s}_analyst");
    analyst.run("PREPARE p AS SELECT who FROM pay");
    assertThat(analyst.value("EXECUTE p")).isEqualTo(Company.SECRET);
    assertThat(analyst.rows("SELECT rawdata FROM gp_read_error_log('pay_file')")).hasSize(1);
    company.run("REVOKE USAGE ON SCHEMA {s} FROM {s}_analyst");
    assertThat(analyst.failure("EXECUTE p").state()).isEqualTo("42P01");
    company.assertRefused(analyst, "TABLE {s}.pay");
    company.run(
        "GRANT USAGE ON SCHEMA {s} TO {s}_analyst; REVOKE ALL ON ALL TABLES IN SCHEMA {s} FROM {s}_analyst");
    company.assertRefused(analyst, "EXECUTE p");
  }

  @Test
  void aViewReadsWithItsOwnersRights() {
    company.run(
        "CREATE VIEW lake AS SELECT count(*) > 0 FROM read_csv('{s}/pay.csv'); GRANT SELECT ON pay_view, lake TO {s}_analyst");
    assertThat(analyst.value("SELECT who FROM pay_view")).isEqualTo(Company.SECRET);
    assertThat(analyst.value("TABLE lake")).isEqualTo("t");
    company.run("ALTER VIEW pay_view OWNER TO {s}_boss; ALTER VIEW lake OWNER TO {s}_boss");
    company.assertRefused(analyst, "SELECT who FROM pay_view");
    company.assertRefused(analyst, "TABLE lake");
    company.assertRefused(admin, "TABLE pay_view");
    company.run("GRANT SELECT ON pay TO {s}_boss");
    assertThat(analyst.value("SELECT who FROM pay_view")).isEqualTo(Company.SECRET);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT n FROM shown WHERE who::int > 0",
        "SELECT n FROM shown WHERE n > 0 AND 1 / (length(who) - 6) < 9",
        "SELECT n FROM shown WHERE who LIKE 's3\\' OR who = '7'",
        "SELECT n FROM shown JOIN (VALUES (7)) v (k) ON who::int = k",
        "SELECT n FROM shown WHERE who::int IN (SELECT 7)",
        "SELECT n FROM shown WHERE EXISTS (SELECT WHERE who::int = 7)",
        "SELECT max(n) FROM shown GROUP BY who HAVING who::int = 7",
        "WITH w AS (TABLE shown) SELECT a.n FROM w a, w b WHERE a.who::int = 7 AND b.who::int = 7",
        "SELECT n FROM (TABLE shown UNION TABLE shown) u WHERE who::int = 7"
      })
  void noConditionSeesARowThatABarrierHides(String query) {
    company.run(
        """
        INSERT INTO pay VALUES ('7', 2);
        CREATE TABLE open AS SELECT 2 AS n;
        CREATE VIEW shown WITH (security_barrier) AS SELECT who, n FROM pay JOIN open USING (n);
        GRANT SELECT ON shown TO {s}_analyst
        """);
    assertThat(analyst.rows(query)).containsExactly("2");
  }

  @Test
  void aBarrierLetsComparisonsThroughAndCanBeSetLater() {
    company.run(
        """
        CREATE TABLE open AS SELECT 2 AS n;
        CREATE VIEW shown AS SELECT who, n FROM pay WHERE n IN (TABLE open);
        ALTER VIEW shown SET (security_barrier = on)
        """);
    String options = "SELECT reloptions FROM pg_class WHERE oid = 'shown'::regclass";
    assertThat(admin.value(options)).isEqualTo("{security_barrier=true}");
    assertThat(
            String.join(
                "\n",
                admin.rows(
                    "EXPLAIN (COSTS OFF) SELECT * FROM shown WHERE who = 'x' AND who::int = 1")))
        .matches("(?s)Filter.* = 1.*Join.*Scan.*who = 'x'.*");
    company.run("ALTER VIEW shown RESET (security_barrier)");
    assertThat(admin.value(options)).isEqualTo("NULL");
    assertThat(admin.failure("ALTER VIEW shown SET (barrier)").state()).isEqualTo("22023");
    assertThat(admin.failure("ALTER VIEW shown SET (security_barrier = 2)").state())
        .isEqualTo("22023");
    assertThat(admin.failure("ALTER TABLE pay SET (fillfactor = 70)").state()).isEqualTo("0A000");
  }

  @Test
  void anInvokersViewReadsWithItsReadersRights() {
    company.run(
        """
        CREATE VIEW plain WITH (security_invoker) AS TABLE pay;
        CREATE VIEW around AS TABLE plain;
        CREATE VIEW lake WITH (security_invoker = true) AS SELECT * FROM read_csv('{s}/pay.csv');
        GRANT SELECT ON plain, around, lake TO {s}_analyst
        """);
    for (String view : List.of("plain", "around", "lake")) {
      assertThat(admin.rows("TABLE " + view)).isNotEmpty();
      company.assertRefused(analyst, "TABLE " + view);
    }
    company.run("GRANT SELECT ON pay TO {s}_analyst");
    assertThat(analyst.value("SELECT who FROM around")).isEqualTo(Company.SECRET);
    assertThat(
            analyst.rows(
                "SELECT view_definition FROM information_schema.views WHERE table_schema = current_schema"))
        .containsOnly("NULL");
  }

  @Test
  void aRolesCreatorJoinsAndLeavesItWithoutLosingTheAdminOption() {
    company.run("ALTER ROLE {s}_analyst CREATEROLE");
    analyst.run(company.fill("CREATE ROLE {s}_team"));
    company.assertRefused(analyst, "SET ROLE {s}_team");
    analyst.run(company.fill("GRANT {s}_team TO CURRENT_USER; SET ROLE {s}_team; RESET ROLE"));
    analyst.run(company.fill("REVOKE {s}_team FROM CURRENT_USER"));
    company.assertRefused(analyst, "SET ROLE {s}_team");
    analyst.run(company.fill("DROP ROLE {s}_team"));
  }

  @Test
  void aGrantOptionCannotGoBackToItsGrantor() {
    Sql intern = company.hire("intern");
    company.run("GRANT SELECT ON pay TO {s}_analyst WITH GRANT OPTION");
    analyst.run(company.fill("GRANT SELECT ON pay TO {s}_intern WITH GRANT OPTION"));
    assertThat(
            intern
                .failure(company.fill("GRANT SELECT ON pay TO {s}_analyst WITH GRANT OPTION"))
                .state())
        .isEqualTo("0LP01");
    intern.run(company.fill("GRANT SELECT ON pay TO {s}_boss WITH GRANT OPTION"));
  }

  @Test
  void aChangeThatSeesValuesNeedsSelect() {
    company.run("GRANT INSERT, UPDATE, DELETE ON pay TO {s}_analyst");
    assertThat(analyst.run("UPDATE pay SET n = 2")).isOne();
    assertThat(analyst.run("INSERT INTO pay VALUES ('x', 3)")).isOne();
    for (String sql :
        List.of(
            "UPDATE pay SET n = who::int",
            "UPDATE pay SET n = 1 RETURNING *",
            "UPDATE pay SET n = 1 RETURNING pay",
            "UPDATE pay SET n = 1 RETURNING (SELECT who)",
            "DELETE FROM pay WHERE pay::text LIKE '%s%'",
            "DELETE FROM pay WHERE EXISTS (SELECT WHERE who = 'x')",
            "DELETE FROM pay RETURNING row(pay.*)",
            "DELETE FROM pay RETURNING (pay).who",
            "DELETE FROM pay RETURNING to_json(pay.*)",
            "TABLE pay FOR UPDATE",
            "SELECT * FROM (TABLE pay FOR SHARE) p")) {
      company.assertRefused(analyst, sql);
    }
    assertThat(analyst.run("DELETE FROM pay")).isEqualTo(2);
  }

  @Test
  void aServerGrantOpensItsLocations() {
    company.run("GRANT USAGE ON FOREIGN SERVER {s}_site, {s}_fdw TO {s}_analyst");
    analyst.run(
        company.fill(
            """
        COPY (SELECT 'tea') TO 'pxf://drinks.csv?PROFILE=file:csv&SERVER={s}_site';
        CREATE EXTERNAL TABLE drinks (a text) LOCATION ('pxf://drinks.csv?PROFILE=file:csv&SERVER={s}_site') FORMAT 'csv';
        CREATE USER MAPPING FOR CURRENT_USER SERVER {s}_fdw;
        CREATE FOREIGN TABLE menu (a text) SERVER {s}_fdw OPTIONS (resource '{s}/open/menu.csv')
        """));
    assertThat(analyst.rows("TABLE drinks UNION ALL TABLE menu"))
        .containsExactlyInAnyOrder("tea", "dish", "soup");
    assertThat(
            analyst.value(
                company.fill(
                    "SELECT has_server_privilege('{s}_site', 'usage'), has_server_privilege('default', 'usage')")))
        .isEqualTo("t|f");
    assertThat(
            admin.value(
                company.fill("SELECT srvacl FROM pg_foreign_server WHERE srvname = '{s}_site'")))
        .isEqualTo(company.fill("{osprey=U/osprey,{s}_analyst=U/osprey}"));
    assertThat(admin.failure("GRANT USAGE ON SERVER absent TO PUBLIC").state()).isEqualTo("42704");
  }

  @Test
  void grantOptionsFormChains() {
    Sql intern = company.hire("intern");
    company.run("GRANT SELECT ON pay TO {s}_analyst WITH GRANT OPTION");
    analyst.run(company.fill("GRANT SELECT, INSERT ON pay TO {s}_intern"));
    assertThat(analyst.notices()).containsExactly("not all privileges were granted for \"pay\"");
    assertThat(admin.value("SELECT relacl FROM pg_class WHERE oid = 'pay'::regclass"))
        .isEqualTo(
            company.fill(
                "{osprey=arwdDxtm/osprey,{s}_analyst=r*/osprey,{s}_intern=r/{s}_analyst}"));
    assertThat(
            intern.value(
                "SELECT has_table_privilege('pay', 'select'), has_table_privilege('pay', 'insert, select with grant option')"))
        .isEqualTo("t|f");
    assertThat(admin.failure(company.fill("REVOKE SELECT ON pay FROM {s}_analyst")).state())
        .isEqualTo("2BP01");
    company.run("REVOKE GRANT OPTION FOR SELECT ON pay FROM {s}_analyst CASCADE");
    company.assertRefused(intern, "TABLE pay");
    assertThat(analyst.rows("TABLE pay")).hasSize(1);
  }

  @Test
  void membersInheritOrSetTheRole() {
    company.run(
        "GRANT SELECT ON pay TO {s}_boss; GRANT USAGE ON SCHEMA {s} TO {s}_boss; GRANT {s}_boss TO {s}_analyst");
    assertThat(analyst.rows("TABLE pay")).hasSize(1);
    assertThat(admin.failure(company.fill("GRANT {s}_analyst TO {s}_boss")).state())
        .isEqualTo("0LP01");
    company.run("GRANT {s}_boss TO {s}_analyst WITH INHERIT FALSE");
    company.assertRefused(analyst, "TABLE pay");
    assertThat(
            analyst.value(
                company.fill(
                    "SELECT pg_has_role('{s}_boss', 'member'), pg_has_role('{s}_boss', 'usage')")))
        .isEqualTo("t|f");
    analyst.run(company.fill("SET ROLE {s}_boss; RESET ALL"));
    assertThat(analyst.value(company.fill("SELECT current_user, session_user, n FROM {s}.pay")))
        .isEqualTo(company.fill("{s}_boss|{s}_analyst|1"));
    analyst.run("DISCARD ALL");
    analyst.run(company.fill("BEGIN; SET LOCAL ROLE {s}_boss; COMMIT"));
    company.assertRefused(analyst, "TABLE {s}.pay");
    company.run("REVOKE {s}_boss FROM {s}_analyst");
    company.assertRefused(analyst, "SET ROLE {s}_boss");
  }

  @Test
  void aRoleIsDroppedOnceNothingIsItsAndItsSessionsKeepNoRights() {
    analyst.run(
        "CREATE TABLE notes AS SELECT 1; CREATE TEMP TABLE scratch (); GRANT SELECT ON scratch TO PUBLIC");
    company.run("GRANT SELECT ON pay TO {s}_analyst");
    assertThat(admin.failure(company.fill("DROP ROLE {s}_analyst")).getMessage())
        .contains("2BP01", "owner of table notes", "privileges for table pay");
    company.run(
        "REASSIGN OWNED BY {s}_analyst TO {s}_boss; DROP OWNED BY {s}_analyst; DROP ROLE {s}_analyst; CREATE ROLE {s}_analyst SUPERUSER");
    assertThat(
            admin.value(
                company.fill(
                    "SELECT tableowner FROM pg_tables WHERE schemaname = '{s}' AND tablename = 'notes'")))
        .isEqualTo(company.fill("{s}_boss"));
    company.assertRefused(analyst, "TABLE {s}.pay");
    company.assertRefused(analyst, "RESET SESSION AUTHORIZATION; TABLE {s}.pay");
  }

  @Test
  void createRoleGivesNoPowerThatItsHolderLacks() {
    company.run("ALTER ROLE {s}_analyst CREATEROLE");
    analyst.run(
        company.fill(
            "CREATE ROLE {s}_team; ALTER ROLE {s}_team LOGIN; GRANT {s}_team TO {s}_boss"));
    for (String sql :
        List.of(
            "CREATE ROLE {s}_root SUPERUSER",
            "ALTER ROLE {s}_team CREATEDB",
            "CREATE ROLE {s}_root IN ROLE osprey",
            "ALTER ROLE {s}_boss LOGIN",
            "SET ROLE {s}_team")) {
      company.assertRefused(analyst, sql);
    }
    analyst.run(company.fill("DROP ROLE {s}_team"));
  }

  @Test
  void aLoginNeedsItsAttributeAValidPasswordAndConnect() {
    analyst.run(
        "ALTER ROLE CURRENT_USER PASSWORD 'new'; ALTER ROLE CURRENT_USER SET statement_timeout = '1h'");
    try (Sql again = admin.as(company.fill("{s}_analyst"), "new")) {
      assertThat(
              again.value(
                  "SELECT current_setting('statement_timeout'), current_setting('is_superuser')"))
          .isEqualTo("1h|off");
    }
    assertThat(loginFailure("hcatalog")).isEqualTo("42501");
    company.run("ALTER ROLE {s}_analyst CONNECTION LIMIT 1");
    assertThat(loginFailure("osprey")).isEqualTo("53300");
    company.run("ALTER ROLE {s}_analyst NOLOGIN");
    assertThat(loginFailure("osprey")).isEqualTo("28000");
    company.run("ALTER ROLE {s}_analyst LOGIN VALID UNTIL '2001-01-01'");
    assertThat(loginFailure("osprey")).isEqualTo("28P01");
  }

  @Test
  void aPasswordIsKeptNowhere() throws IOException {
    try (Sql other = admin.another()) {
      String pid = other.value("SELECT pg_backend_pid()");
      other.run(company.fill("ALTER ROLE {s}_boss PASSWORD /* new */ 'tr0ub4dor'"));
      assertThat(admin.value("SELECT query FROM pg_stat_activity WHERE pid = " + pid))
          .endsWith("'********'");
    }
    assertThat(
            admin.value(
                company.fill("SELECT rolpassword FROM pg_authid WHERE rolname = '{s}_boss'")))
        .isEqualTo("********");
    try (Stream<Path> files = Files.list(company.server.dataDirectory().resolve("catalog"))) {
      for (Path file : files.filter(each -> each.toString().contains("catalog.db")).toList()) {
        assertThat(Files.readString(file, StandardCharsets.ISO_8859_1).indexOf("tr0ub4dor"))
            .as(file.toString())
            .isNegative();
      }
    }
  }

  @Test
  void psqlListsRolesAndPrivileges() {
    company.run("GRANT SELECT ON pay TO {s}_boss; GRANT {s}_boss TO {s}_analyst");
    assertThat(
            Psql.run(
                company.server,
                company.fill("\\du {s}_boss\n\\drg {s}_analyst\n\\dp {s}.pay\n"),
                "-At"))
        .isEqualTo(
            company.fill(
                """
            {s}_boss|Cannot login
            {s}_analyst|{s}_boss|INHERIT, SET|osprey
            {s}|pay|table|osprey=arwdDxtm/osprey
            {s}_boss=r/osprey||
            """));
  }

  private String loginFailure(String database) {
    Map<String, String> login = Map.of("user", company.fill("{s}_analyst"), "password", "new");
    return catchThrowableOfType(SqlFailure.class, () -> company.server.connect(database, login))
        .state();
  }
}
