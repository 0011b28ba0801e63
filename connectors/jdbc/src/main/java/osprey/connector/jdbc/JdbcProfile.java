package osprey.connector.jdbc;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import osprey.connector.file.format.Options;
import osprey.connector.file.io.FileErrors;
import osprey.connector.file.io.FileStore;
import osprey.connector.file.io.Servers;
import osprey.connector.file.io.Uris;
import osprey.connector.file.io.Watchdog;
import osprey.connector.file.location.PxfUri;
import osprey.connector.file.remote.QueryTimeout;
import osprey.connector.jdbc.query.Partitioning;
import osprey.connector.jdbc.remote.Endpoint;
import osprey.spi.connector.Environment;
import osprey.spi.connector.ExternalDefinition;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.vector.Batch;

/// What a table's DDL and its server's `jdbc-site.xml` say, checked.
///
/// @param resource a table's name, or `query:name`
/// @param actsForRole whether the database is told the role
record JdbcProfile(
    Endpoint endpoint,
    boolean actsForRole,
    Watchdog watchdog,
    Path serverFolder,
    String resource,
    Optional<Partitioning> partitioning,
    int fetchSize,
    int batchSize,
    boolean pushesFilters) {
  private static final String QUERY_PREFIX = "query:";
  private static final String SESSION_USER = "${pxf.session.user}";
  private static final Pattern PLAIN_NAME = Pattern.compile("\\w[\\w.-]*");

  /// The options that a site file may give, by their names there.
  private static final Map<String, String> SITE_OPTIONS =
      Map.of(
          "jdbc.driver", "jdbc_driver",
          "jdbc.url", "db_url",
          "jdbc.user", "user",
          "jdbc.password", "pass",
          "jdbc.statement.fetchSize", "fetch_size",
          "jdbc.statement.batchSize", "batch_size",
          "jdbc.statement.queryTimeout", QueryTimeout.OPTION);

  static JdbcProfile of(
      PxfUri uri, ExternalDefinition definition, Environment environment, String role) {
    Map<String, String> given = new HashMap<>();
    Stream.of(uri.options(), definition.options())
        .forEach(
            options -> options.forEach((name, value) -> given.put(Options.normalize(name), value)));
    Path folder = environment.dataDirectory().resolve("servers").resolve(uri.server());
    Map<String, String> site =
        new HashMap<>(site(uri.server(), given.get("db_url"), folder, environment, role));
    if (given.containsKey("user") && !given.get("user").equals(site.get("jdbc.user"))) {
      site.keySet().removeAll(List.of("jdbc.password", "jdbc.connection.property.password"));
    }
    SITE_OPTIONS.forEach(
        (property, option) -> given.computeIfAbsent(option, _ -> site.get(property)));
    Options options = new Options(given);
    Endpoint endpoint = endpoint(options, site, uri.server(), role);
    // Names are always quoted, dates always have their full range, and a write has one connection.
    options.ignore("quote_columns", "date_wide_range", "pool_size", "error_log_persistent");
    JdbcProfile profile =
        new JdbcProfile(
            endpoint,
            impersonates(site)
                || Stream.concat(given.values().stream(), site.values().stream())
                    .anyMatch(value -> value.contains(SESSION_USER)),
            QueryTimeout.watchdog(endpoint.toString(), options),
            folder,
            uri.resource(),
            Partitioning.of(options),
            (int)
                options.number("fetch_size", Batch.MAX_ROWS, Integer.MIN_VALUE, Integer.MAX_VALUE),
            (int) options.number("batch_size", Batch.MAX_ROWS, 0, Integer.MAX_VALUE),
            !options.flag("disable_ppd", false) && definition.rejectLimit() == null);
    options.rejectUnknown();
    return profile;
  }

  /// A site file's password is for its own database, so a table that names another gets no site.
  private static Map<String, String> site(
      String server, @Nullable String url, Path folder, Environment environment, String role) {
    if (url != null && !(PLAIN_NAME.matcher(server).matches() && Files.isDirectory(folder))) {
      return Map.of();
    }
    FileStore store = Servers.of(environment).store(server, role);
    if (store.property("jdbc.url").filter(own -> url == null || url.equals(own)).isEmpty()) {
      return Map.of();
    }
    if (Files.exists(folder.resolve(role + "-user.xml"))) {
      throw OspreyException.unsupported(
              "a role's own site file, such as %s-user.xml,".formatted(role))
          .withHint("Give the role a user mapping instead.");
    }
    Map<String, String> site = new HashMap<>();
    for (String prefix : List.of("jdbc.", "pxf.")) {
      store
          .hadoopConfiguration()
          .getPropsWithPrefix(prefix)
          .forEach((name, value) -> site.put(prefix + name, value));
    }
    return site;
  }

  private static boolean impersonates(Map<String, String> site) {
    return Boolean.parseBoolean(site.get("pxf.service.user.impersonation"));
  }

  private static Endpoint endpoint(
      Options options, Map<String, String> site, String server, String role) {
    String url =
        options
            .text("db_url")
            .orElseThrow(
                () ->
                    new OspreyException(
                            SqlState.INVALID_PARAMETER_VALUE,
                            "a JDBC table needs the URL of its database")
                        .withHint(
                            "Give the option DB_URL, or jdbc.url in servers/%s/jdbc-site.xml."
                                .formatted(server)))
            .strip();
    Map<String, String> properties = withPrefix(site, "jdbc.connection.property.");
    properties.replaceAll((_, value) -> value.replace(SESSION_USER, role));
    options
        .text("user")
        .ifPresent(user -> properties.put("user", user.replace(SESSION_USER, role)));
    options.text("pass").ifPresent(password -> properties.put("password", password));
    if (impersonates(site)) {
      properties.put("user", role);
    }
    Map<String, String> settings = withPrefix(site, "jdbc.session.property.");
    if (!role.matches("\\w+")
        && settings.values().stream().anyMatch(value -> value.contains(SESSION_USER))) {
      throw OspreyException.unsupported(
          "the role name \"%s\" in a session property".formatted(role));
    }
    settings.replaceAll((_, value) -> value.replace(SESSION_USER, role));
    Map<String, String> pool = withPrefix(site, "jdbc.pool.property.");
    Optional.ofNullable(site.get("jdbc.connection.transactionIsolation"))
        .ifPresent(level -> pool.put("transactionIsolation", "TRANSACTION_" + level));
    Endpoint endpoint =
        new Endpoint(
            options.text("jdbc_driver").orElse("").strip(),
            url,
            properties,
            settings,
            pool,
            !"false".equalsIgnoreCase(site.get("jdbc.pool.enabled")));
    for (String fixed : endpoint.dialect().driverProperties().keySet()) {
      String own = fixed + "=" + endpoint.dialect().driverProperties().get(fixed);
      if (url.contains(fixed) && !url.contains(own)) {
        throw OspreyException.unsupported("a JDBC URL that changes " + own);
      }
    }
    return endpoint;
  }

  private static Map<String, String> withPrefix(Map<String, String> site, String prefix) {
    Map<String, String> found = new TreeMap<>();
    site.forEach(
        (name, value) -> {
          if (name.startsWith(prefix)) {
            found.put(name.substring(prefix.length()), value);
          }
        });
    return found;
  }

  boolean isQuery() {
    return resource.startsWith(QUERY_PREFIX);
  }

  /// The text of the named query, without a last semicolon.
  String query() {
    String name = resource.substring(QUERY_PREFIX.length());
    if (!PLAIN_NAME.matcher(name).matches()) {
      throw new OspreyException(
          SqlState.INVALID_NAME, "\"%s\" is not the name of a query".formatted(name));
    }
    Path file = serverFolder.resolve(name + ".sql");
    try {
      return Files.readString(file).strip().replaceFirst("^\uFEFF", "").replaceFirst(";$", "");
    } catch (IOException e) {
      throw FileErrors.of("read", Uris.of(file), e);
    }
  }
}
