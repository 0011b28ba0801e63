package osprey.bench.engine;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.file.PathUtils;
import osprey.bench.data.Format;
import osprey.bench.data.Source;
import osprey.bench.data.Table;
import osprey.bench.process.Programs;
import osprey.bench.process.ServerProcess;

/// The PostgreSQL in `OSPREY_POSTGRES_BIN`, which reads CSV files through `file_fdw`.
///
/// It refuses to run as root, so root runs it as `nobody`. That user may not reach the data
/// directory, so the server has a temporary folder with copies of its files.
final class Postgres extends Engine {
  private static final String STAND_IN = "nobody";
  private static final boolean AS_ROOT = "root".equals(System.getProperty("user.name"));

  private final ServerProcess server;
  private final Login login;
  private final Path folder;

  private Postgres(ServerProcess server, Login login, Path folder, Resources resources)
      throws IOException, InterruptedException, SQLException {
    super(server.await(() -> login.connect(Protocol.DEFAULT)), resources);
    this.server = server;
    this.login = login;
    this.folder = folder;
    session.execute("CREATE EXTENSION file_fdw; CREATE SERVER files FOREIGN DATA WRAPPER file_fdw");
  }

  static Postgres start(Resources resources, Path work)
      throws IOException, InterruptedException, SQLException {
    Login login = Login.fresh();
    Path folder = handOver(Files.createTempDirectory("osprey-bench-postgres"));
    Path passwordFile = handOver(Files.writeString(folder.resolve("password"), login.password()));
    Programs.run(
        command(
            folder,
            "initdb",
            "--username=" + Login.USER,
            "--pwfile=" + passwordFile,
            "--auth=scram-sha-256",
            "--no-locale",
            "--no-sync"));
    ProcessBuilder serve =
        command(
            folder,
            "postgres",
            "--listen_addresses=127.0.0.1",
            "--port=" + login.port(),
            "--unix_socket_directories=");
    return new Postgres(
        new ServerProcess(serve, work.resolve("server.log")), login, folder, resources);
  }

  private static Path handOver(Path path) throws IOException {
    return AS_ROOT
        ? Files.setOwner(
            path,
            path.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName(STAND_IN))
        : path;
  }

  private static ProcessBuilder command(Path folder, String program, String... arguments) {
    List<String> words = new ArrayList<>();
    if (AS_ROOT) {
      words.addAll(List.of("runuser", "--user", STAND_IN, "--"));
    }
    words.add(Path.of(System.getenv().getOrDefault("OSPREY_POSTGRES_BIN", ""), program).toString());
    words.addAll(List.of("-D", "data"));
    words.addAll(List.of(arguments));
    return new ProcessBuilder(words).directory(folder.toFile());
  }

  @Override
  protected Connection connect(Protocol protocol) throws SQLException {
    return login.connect(protocol);
  }

  @Override
  protected void declare(Source source, Table table) throws IOException, SQLException {
    String name = table.fileName(source.format());
    Path copy = handOver(Files.copy(source.directory(table).resolve(name), folder.resolve(name)));
    session.execute(
        "CREATE FOREIGN TABLE %s (%s) SERVER files OPTIONS (filename %s, format 'csv', delimiter '|')"
            .formatted(source.qualifiedName(table), table.columnDefinitions(), literal(copy)));
  }

  @Override
  public void export(Table table, Format format, Path directory) {
    throw new UnsupportedOperationException("file_fdw does not write");
  }

  @Override
  protected void stop() throws IOException {
    server.stop();
    PathUtils.deleteDirectory(folder);
  }
}
