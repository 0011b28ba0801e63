package osprey.tests.federation;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.util.Optional;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import osprey.tests.harness.TcpProxy;

/// The suite for a database, which a foreign server of the session's Osprey stands for.
abstract class JdbcSuite extends SourceSuite {
  private final String foreignServer;
  private final String url;
  private final int port;

  @AutoClose private final TcpProxy proxy;

  private int tables;

  JdbcSuite(String foreignServer, String url) throws IOException {
    this.foreignServer = foreignServer;
    this.url = url;
    port = URI.create(url.substring("jdbc:".length())).getPort();
    proxy = new TcpProxy(port);
  }

  /// Makes sure that the database has an empty table for `COLUMNS`, and returns its resource.
  abstract String resource(String name);

  /// The options with which a table logs in by another URL.
  abstract String login();

  private String declare(String resource, String options) {
    String name = "t" + ++tables;
    sql.run(
        "CREATE FOREIGN TABLE %s (%s) SERVER %s OPTIONS (resource '%s'%s)"
            .formatted(name, COLUMNS, foreignServer, resource, options));
    return name;
  }

  @Override
  protected Optional<String> emptyTable(String name) {
    return Optional.of(declare(resource(name), ""));
  }

  @Override
  protected String missingTable() {
    return declare("nowhere", "");
  }

  @Override
  Optional<Outage> outage() {
    String proxied = url.replace(":" + port, ":" + proxy.port());
    return Optional.of(
        new ProxiedOutage(
            proxy,
            proxied,
            seconds ->
                declare(
                    resource("sample"),
                    ", db_url '%s', query_timeout '%d', %s".formatted(proxied, seconds, login()))));
  }

  @Test
  void aParallelReadGivesTheSameRowsAndAggregates() {
    checkRows(
        declare(resource("sample"), ", partition_by 'id:int', range '500:2500', interval '1000'"));
  }

  @Test
  void badRowsAreLogged() {
    sql.run(
        "CREATE FOREIGN TABLE narrow (id int, name varchar(6)) SERVER %s OPTIONS (resource '%s', reject_limit '3000', log_errors 'true')"
            .formatted(foreignServer, resource("sample")));
    String tooLong = sql.value("SELECT count(*) FROM expected WHERE length(name) > 6");
    assertThat(sql.value("SELECT 3000 - count(*) FROM narrow")).isEqualTo(tooLong);
    assertThat(sql.value("SELECT count(*) FROM gp_read_error_log('narrow')")).isEqualTo(tooLong);
  }
}
