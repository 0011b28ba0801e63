package osprey.tests.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import osprey.tests.harness.Sql;
import osprey.tests.harness.TestServer;

class DefinitionTest {
  @AutoClose private final Sql sql = TestServer.shared().sql();

  @BeforeEach
  void createTableAndView() {
    sql.run("CREATE TABLE t AS SELECT 1 a, 2 b; CREATE VIEW v AS SELECT t.a FROM t");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          CREATE TABLE v (a int)                                 | 42P07
          CREATE TABLE u (a int, a int)                          | 42701
          CREATE TABLE nowhere.u (a int)                         | 3F000
          CREATE TABLE pg_catalog.u (a int)                      | 42501
          CREATE TEMP TABLE public.u (a int)                     | 42P16
          CREATE TABLE u (a int) ON COMMIT DROP                  | 42P16
          CREATE TABLE u AS SELECT ROW(1, 2) r                   | 42P16
          CREATE TABLE u (a int DEFAULT 'x')                     | 22P02
          CREATE TABLE u (a int DEFAULT (SELECT 1))              | 0A000
          CREATE TABLE u (a int PRIMARY KEY)                     | 0A000
          CREATE TABLE u (a int, CHECK (a > 0))                  | 0A000
          CREATE SCHEMA pg_mine                                  | 42939
          CREATE SCHEMA information_schema                       | 42P06
          CREATE DATABASE postgres                               | 42P04
          CREATE EXTENSION postgis                               | 0A000
          CREATE OR REPLACE VIEW v AS SELECT b FROM t            | 42P16
          CREATE OR REPLACE VIEW t AS SELECT 1 a                 | 42809
          CREATE OR REPLACE VIEW v AS TABLE v                    | 42P17
          DROP TABLE t                                           | 2BP01
          DROP TABLE v                                           | 42809
          DROP TABLE u                                           | 42P01
          DROP TABLE pg_class                                    | 42501
          DROP DATABASE osprey                                   | 55006
          ALTER TABLE t DROP a                                   | 2BP01
          ALTER TABLE t DROP c                                   | 42703
          ALTER TABLE t RENAME a TO b                            | 42701
          ALTER TABLE t RENAME TO v                              | 42P07
          TRUNCATE v                                             | 42809
          DELETE FROM pg_class                                   | 42501
          INSERT INTO v VALUES (1)                               | 0A000
          TABLE postgres.public.t                                | 0A000
          CREATE TABLE hcatalog.test.u (a int)                   | 42809
          """)
  void aBadStatementIsRefused(String statement, String state) {
    assertThat(sql.failure(statement).state()).isEqualTo(state);
  }

  @Test
  void aViewKeepsItsMeaning() {
    sql.run("CREATE VIEW everything AS SELECT * FROM t");
    sql.run("ALTER TABLE t RENAME a TO c; ALTER TABLE t ADD a text; ALTER TABLE t RENAME TO u");
    sql.run("CREATE TABLE t AS SELECT 'other' a; CREATE TEMP TABLE u (a int)");
    assertThat(sql.rows("SELECT a FROM v")).containsExactly("1");
    assertThat(sql.rows("TABLE everything")).containsExactly("1|2");
  }

  @Test
  void aColumnGoesWithOnlyTheViewsThatUseIt() {
    sql.run("CREATE VIEW w AS SELECT b FROM t; CREATE VIEW x AS TABLE w");
    sql.run("ALTER TABLE t DROP b CASCADE");
    assertThat(sql.notices()).containsExactly("drop cascades to 2 other objects");
    assertThat(sql.rows("SELECT viewname FROM pg_views WHERE schemaname = current_schema()"))
        .containsExactly("v");
    assertThat(sql.rows("TABLE v")).containsExactly("1");
  }

  @Test
  void aSchemaGoesWithItsContentsAndTheirDependents() {
    sql.run("CREATE TEMP VIEW outside AS TABLE v");
    assertThat(sql.failure("DROP SCHEMA " + sql.schema()))
        .hasMessageContaining("view outside depends on view v");
    sql.run("DROP SCHEMA " + sql.schema() + " CASCADE");
    assertThat(sql.value("SELECT to_regclass('outside'), current_schema()")).isEqualTo("NULL|NULL");
  }

  @Test
  void aKeptPlanFollowsItsNames() {
    sql.run("PREPARE q AS SELECT a FROM v");
    assertThat(sql.rows("EXECUTE q")).containsExactly("1");
    sql.run("CREATE OR REPLACE VIEW v AS SELECT b AS a FROM t");
    assertThat(sql.rows("EXECUTE q")).containsExactly("2");
    sql.run("CREATE TEMP TABLE v AS SELECT 3 a");
    assertThat(sql.rows("EXECUTE q")).containsExactly("3");
  }

  @Test
  void ifExistsAndIfNotExistsGiveNotices() {
    sql.run("DROP TABLE IF EXISTS u");
    assertThat(sql.notices()).containsExactly("table \"u\" does not exist, skipping");
    sql.run("CREATE TABLE IF NOT EXISTS t AS SELECT 5");
    assertThat(sql.notices()).containsExactly("relation \"t\" already exists, skipping");
    assertThat(sql.rows("TABLE t")).containsExactly("1|2");
  }

  @Test
  void aDatabaseHasItsOwnSchemasAndGoesWithThem() throws SQLException {
    String name = sql.schema() + "_database";
    sql.run("CREATE DATABASE " + name);
    try (Connection connection = TestServer.shared().connect(name, Map.of())) {
      connection.createStatement().execute("CREATE TABLE t AS SELECT 9");
      assertThat(
              Sql.rows(
                  connection.createStatement().executeQuery("SELECT nspname FROM pg_namespace")))
          .containsExactlyInAnyOrder("information_schema", "pg_catalog", "public");
    }
    sql.run("DROP DATABASE " + name);
    assertThatThrownBy(() -> TestServer.shared().connect(name, Map.of()))
        .hasMessageContaining("3D000");
  }
}
