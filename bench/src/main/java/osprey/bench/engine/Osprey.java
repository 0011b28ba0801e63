package osprey.bench.engine;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import osprey.bench.tpch.Format;
import osprey.bench.tpch.Table;

/// Osprey as a user starts it, through the launcher, and reached with pgjdbc.
public final class Osprey extends Engine {
  private final ServerProcess server;

  private Osprey(ServerProcess server, Connection connection) {
    super(connection);
    this.server = server;
  }

  static Osprey start(Resources resources, Path work, boolean cache)
      throws IOException, InterruptedException, SQLException {
    String port = String.valueOf(ServerProcess.freePort());
    ProcessBuilder command =
        new ProcessBuilder(
            resources.home().resolve("osprey").toString(),
            "serve",
            "--auth",
            "trust",
            "--port",
            port,
            "--memory",
            resources.memoryGigabytes() + "GB",
            "--data-dir",
            work.resolve("data").toString(),
            "--file-root",
            resources.dataDirectory().toString());
    ServerProcess server = new ServerProcess(command, work.resolve("server.log"));
    Osprey osprey =
        new Osprey(
            server,
            server.await(
                () ->
                    DriverManager.getConnection(
                        "jdbc:postgresql://127.0.0.1:" + port + "/osprey?user=osprey")));
    if (!cache) {
      osprey.execute("SET osprey.cache = off");
    }
    return osprey;
  }

  @Override
  public void declare(String name, Table table, Format format, Path directory) throws SQLException {
    create("READABLE", name, table, format, directory);
  }

  @Override
  public void export(String name, Table table, Format format, Path directory) throws SQLException {
    create("WRITABLE", "export_target", table, format, directory);
    execute("INSERT INTO export_target SELECT * FROM " + name);
    execute("DROP EXTERNAL TABLE export_target");
  }

  private void create(String kind, String name, Table table, Format format, Path directory)
      throws SQLException {
    execute(
        "CREATE %s EXTERNAL TABLE %s (%s) LOCATION (%s) FORMAT '%s'%s"
            .formatted(
                kind,
                name,
                table.columnDefinitions(),
                literal("file://" + directory),
                format.label(),
                format == Format.CSV ? " (DELIMITER '|')" : ""));
  }

  /// pgjdbc streams only inside a transaction; outside one it holds the whole result.
  @Override
  public void stream(String sql, Consumer<@Nullable Object[]> rows) throws SQLException {
    connection.setAutoCommit(false);
    try {
      super.stream(sql, rows);
    } finally {
      connection.setAutoCommit(true);
    }
  }

  @Override
  public void close() throws SQLException {
    try {
      super.close();
    } finally {
      server.stop();
    }
  }
}
