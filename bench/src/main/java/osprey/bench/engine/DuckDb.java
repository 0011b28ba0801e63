package osprey.bench.engine;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Properties;
import osprey.bench.tpch.Format;
import osprey.bench.tpch.Table;

/// DuckDB inside this JVM, so its figures include no network protocol.
public final class DuckDb extends Engine {
  public DuckDb(Resources resources, Path work) throws SQLException {
    super(connect(resources, work));
  }

  private static Connection connect(Resources resources, Path work) throws SQLException {
    Properties properties = new Properties();
    properties.put("autoinstall_known_extensions", "false");
    properties.put("autoload_known_extensions", "false");
    properties.put("threads", String.valueOf(Runtime.getRuntime().availableProcessors()));
    properties.put("memory_limit", resources.memoryGigabytes() + "GiB");
    properties.put("temp_directory", work.resolve("spill").toString());
    properties.put("jdbc_stream_results", "true");
    return DriverManager.getConnection("jdbc:duckdb:", properties);
  }

  @Override
  public void declare(String name, Table table, Format format, Path directory) throws SQLException {
    String files = literal(directory.resolve("*"));
    String columns =
        table.columns().stream()
            .map(column -> literal(column.name()) + ": " + literal(column.type()))
            .collect(joining(", ", "{", "}"));
    String reader =
        switch (format) {
          case PARQUET -> "read_parquet(%s)".formatted(files);
          case CSV ->
              "read_csv(%s, delim = '|', header = false, auto_detect = false, columns = %s)"
                  .formatted(files, columns);
          case JSON ->
              "read_json(%s, format = 'newline_delimited', columns = %s)".formatted(files, columns);
          case ORC, AVRO ->
              throw new IllegalArgumentException("DuckDB has no built-in reader of " + format);
        };
    execute("CREATE OR REPLACE VIEW %s AS SELECT * FROM %s".formatted(name, reader));
  }

  @Override
  public void export(String name, Table table, Format format, Path directory)
      throws SQLException, IOException {
    Path file = Files.createDirectories(directory).resolve(table.name() + "." + format.label());
    execute(
        "COPY (SELECT * FROM %s) TO %s (FORMAT %s%s)"
            .formatted(
                name,
                literal(file),
                format.label(),
                format == Format.PARQUET ? ", COMPRESSION snappy" : ""));
  }
}
