package osprey.bench.engine;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;
import java.util.UUID;
import osprey.bench.data.Format;
import osprey.bench.data.Source;
import osprey.bench.data.Table;

/// DuckDB inside this JVM, so its figures include no network protocol.
public final class DuckDb extends Engine {
  /// PostgreSQL's meanings and names. A macro is expanded when a query is bound, so it is free.
  private static final String POSTGRES_DIALECT =
      """
      SET default_null_order = 'nulls_last_on_asc_first_on_desc';
      SET integer_division = true;
      CREATE TEMP MACRO regexp_like(string, pattern) AS regexp_matches(string, pattern);
      CREATE TEMP MACRO to_char(moment, template) AS
        strftime(moment, replace(replace(replace(template, 'YYYY', '%Y'), 'MM', '%m'), 'DD', '%d'))
      """;

  private final String url;
  private final Properties properties;

  private DuckDb(String url, Properties properties, Resources resources) throws SQLException {
    super(connect(url, properties), resources);
    this.url = url;
    this.properties = properties;
  }

  public static DuckDb start(Resources resources, Path work) throws SQLException {
    Properties properties = new Properties();
    properties.put("autoinstall_known_extensions", "false");
    properties.put("autoload_known_extensions", "false");
    properties.put("threads", String.valueOf(Runtime.getRuntime().availableProcessors()));
    properties.put("memory_limit", resources.memoryGigabytes() + "GiB");
    properties.put("temp_directory", work.resolve("spill").toString());
    properties.put("jdbc_stream_results", "true");
    return new DuckDb("jdbc:duckdb:memory:" + UUID.randomUUID(), properties, resources);
  }

  private static Connection connect(String url, Properties properties) throws SQLException {
    Connection connection = DriverManager.getConnection(url, properties);
    try (Statement statement = connection.createStatement()) {
      statement.execute(POSTGRES_DIALECT);
    }
    return connection;
  }

  @Override
  protected Connection connect(Protocol protocol) throws SQLException {
    return connect(url, properties);
  }

  @Override
  protected void declare(Source source, Table table) throws SQLException {
    String files = literal(source.directory(table).resolve("*"));
    String columns =
        table.columns().stream()
            .map(column -> literal(column.name()) + ": " + literal(column.type()))
            .collect(joining(", ", "{", "}"));
    String reader =
        switch (source.format()) {
          case PARQUET -> "read_parquet(%s)".formatted(files);
          case CSV ->
              "read_csv(%s, delim = '|', header = false, auto_detect = false, columns = %s)"
                  .formatted(files, columns);
          case JSON ->
              "read_json(%s, format = 'newline_delimited', columns = %s)".formatted(files, columns);
          case ORC, AVRO ->
              throw new IllegalArgumentException("DuckDB has no reader of " + source.format());
        };
    session.execute(
        "CREATE VIEW %s AS SELECT * FROM %s".formatted(source.qualifiedName(table), reader));
  }

  @Override
  public void export(Table table, Format format, Path directory) throws IOException, SQLException {
    copy(table, format, Files.createDirectories(directory), ", PER_THREAD_OUTPUT");
  }

  /// Like [#export], but as one file that keeps the order of the rows.
  public void exportInOrder(Table table, Format format, Path file) throws SQLException {
    copy(table, format, file, "");
  }

  private void copy(Table table, Format format, Path target, String layout) throws SQLException {
    session.execute(
        "COPY (SELECT * FROM %s) TO %s (FORMAT %s%s%s%s)"
            .formatted(
                table.name(),
                literal(target),
                format.label(),
                format.isCompressed() ? ", COMPRESSION snappy" : "",
                format == Format.CSV ? ", DELIMITER '|', HEADER false" : "",
                layout));
  }
}
