package osprey.tests.server;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import osprey.tests.harness.Psql;
import osprey.tests.harness.Sql;
import osprey.tests.harness.TestServer;

class SettingsTest {
  @AutoClose private final Sql sql = TestServer.shared().sql();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          statement_timeout | 120000              | 2min
          statement_timeout | '1.5 h'             | 90min
          work_mem          | 2048                | 2MB
          osprey.cache      | false               | off
          DateStyle         | dmy                 | ISO, DMY
          TimeZone          | 'asia/tokyo'        | Asia/Tokyo
          client_encoding   | '''utf-8'''         | UTF8
          search_path       | "$user", "A b", abc | "$user", "A b", abc
          my.variable       | 'Any Text'          | Any Text
          """)
  void showSpellsAValueAsPostgresqlDoes(String name, String value, String shown) {
    sql.run("SET %s = %s".formatted(name, value));
    assertThat(sql.value("SHOW " + name)).isEqualTo(shown);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          SET absent = 1                        | 42704
          SHOW absent                           | 42704
          SET osprey.cach = off                 | 42704
          SET statement_timeout = -1            | 22023
          SET statement_timeout = '1 fortnight' | 22023
          SET osprey.cache = maybe              | 22023
          SET TIME ZONE 'Nowhere/Land'          | 22023
          SET client_encoding = 'klingon'       | 22023
          SET ROLE nobody                       | 22023
          SET server_version = '9'              | 55P02
          SET standard_conforming_strings = off | 0A000
          """)
  void aBadSettingIsRefused(String statement, String state) {
    assertThat(sql.failure(statement).state()).isEqualTo(state);
  }

  @Test
  void localValuesEndWithTheTransaction() {
    sql.run("BEGIN; SET lock_timeout = 5; SET LOCAL lock_timeout = 7");
    assertThat(sql.value("SHOW lock_timeout")).isEqualTo("7ms");
    sql.run("COMMIT");
    assertThat(sql.value("SHOW lock_timeout")).isEqualTo("5ms");
    sql.run("BEGIN; SELECT set_config('lock_timeout', '9', false); ROLLBACK");
    assertThat(sql.value("SHOW lock_timeout")).isEqualTo("5ms");
  }

  @Test
  void pgSettingsGivesNumbersInTheirBaseUnit() {
    sql.run("SET work_mem = '1GB'");
    assertThat(sql.value("SELECT setting, unit, source FROM pg_settings WHERE name = 'work_mem'"))
        .isEqualTo("1048576|kB|session");
  }

  @Test
  void greenplumsNameForPushdownIsAnAlias() {
    sql.run("SET gp_external_enable_filter_pushdown = off");
    assertThat(sql.value("SHOW pxf_enable_filter_pushdown")).isEqualTo("off");
  }

  @Test
  void clientMinMessagesHidesNotices() {
    sql.run("DROP TABLE IF EXISTS absent");
    assertThat(sql.notices()).hasSize(1);
    sql.run("SET client_min_messages = warning; DROP TABLE IF EXISTS absent");
    assertThat(sql.notices()).isEmpty();
  }

  @Test
  void textIsConvertedForTheClientsEncoding() {
    // psql passes on the UTF-8 bytes of its script, which are two characters in LATIN1.
    String script = "\\encoding LATIN1\nSELECT length('é'), 'é';\nSELECT U&'\\4E2D';";
    assertThat(Psql.run(TestServer.shared(), script, "-At"))
        .startsWith("2|é\n")
        .contains("has no equivalent");
  }

  @Test
  void discardAllForgetsTheSession() {
    sql.run("SET lock_timeout = 5; PREPARE p AS SELECT 1; CREATE TEMP TABLE scratch (n int)");
    sql.run("DISCARD ALL");
    assertThat(sql.value("SHOW lock_timeout")).isEqualTo("0");
    assertThat(sql.failure("EXECUTE p").state()).isEqualTo("26000");
    assertThat(sql.failure("TABLE scratch").state()).isEqualTo("42P01");
  }
}
