package osprey.tests.hive;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.apache.thrift.TException;
import osprey.tests.harness.Sql;
import osprey.tests.harness.TestServer;
import osprey.tests.hive.TestMetastore.Version;

/// A metastore with an Osprey in front of it. The tests share one of each version.
public record Lake(TestMetastore metastore, TestServer server) implements AutoCloseable {
  /// Holds the tables that a test makes.
  static final String DATABASE = "scratch";

  private static final Map<Version, Lake> SHARED = new EnumMap<>(Version.class);

  static synchronized Lake of(Version version) {
    return SHARED.computeIfAbsent(
        version,
        _ -> {
          try {
            Path directory = Files.createTempDirectory("osprey-hive");
            Lake lake = start(version, directory);
            Runtime.getRuntime()
                .addShutdownHook(
                    new Thread(
                        () -> {
                          lake.close();
                          FileUtils.deleteQuietly(directory.toFile());
                        }));
            return lake;
          } catch (IOException | TException e) {
            throw new IllegalStateException(
                "metastore " + version + " did not start; ./osprey test builds it", e);
          }
        });
  }

  /// For what does not depend on the metastore's version.
  public static Lake any() {
    return of(Version.HIVE_4_0);
  }

  static Lake start(Version version, Path directory) throws IOException, TException {
    TestMetastore metastore = new TestMetastore(version, directory.resolve("files/warehouse"), 0);
    metastore.createDatabase(DATABASE, "file:" + directory.resolve("files/" + DATABASE));
    return new Lake(
        metastore, TestServer.start(directory, Map.of("hive.metastore.uris", metastore.uri())));
  }

  public String metastoreUri() {
    return metastore.uri();
  }

  Sql sql() {
    return server.sql();
  }

  /// Describes a comma-delimited text table, with columns such as `"id int"`.
  public NewTable table(String name, String... columns) {
    return new NewTable(metastore, name, server.files().resolve(DATABASE, name), columns);
  }

  @Override
  public void close() {
    server.close();
    metastore.close();
  }
}
