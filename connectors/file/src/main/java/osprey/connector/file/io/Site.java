package osprey.connector.file.io;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;

/// A named server's site files as they were at one time. Hadoop's classes load on first need.
final class Site {
  /// Hadoop's defaults retry a stopped cluster for many minutes, which a client sees as a hang.
  private static final Map<String, String> PROMPT_FAILURE =
      Map.of(
          "ipc.client.connect.timeout", "5000",
          "ipc.client.connect.max.retries", "1",
          "ipc.client.connect.max.retries.on.timeouts", "1",
          "dfs.client.failover.max.attempts", "8",
          "dfs.client.failover.sleep.max.millis", "4000");

  private final String name;
  private final List<DataFile> files;
  private final Map<String, String> overrides;
  private final Map<String, HadoopAccess> accessByUser = new HashMap<>();
  private @Nullable Configuration configuration;

  Site(String name, List<DataFile> files, Map<String, String> overrides) {
    this.name = name;
    this.files = files;
    this.overrides = overrides;
  }

  String name() {
    return name;
  }

  List<DataFile> files() {
    return files;
  }

  Optional<String> property(String key) {
    return Optional.ofNullable(
        files.isEmpty() ? overrides.get(key) : configuration().getTrimmed(key));
  }

  synchronized Configuration configuration() {
    if (configuration == null) {
      Configuration loaded = new Configuration();
      Configuration defaults = new Configuration(false);
      PROMPT_FAILURE.forEach(defaults::set);
      loaded.addResource(defaults);
      for (DataFile file : files) {
        try {
          loaded.addResource(
              Path.of(file.uri().substring(Uris.pathStart(file.uri()))).toUri().toURL());
          loaded.size();
        } catch (IOException | RuntimeException e) {
          // The parser's message may quote the file, which holds secrets.
          throw new OspreyException(
              SqlState.CONFIG_FILE_ERROR,
              "%s of server \"%s\" is not a valid site file".formatted(file.name(), name));
        }
      }
      overrides.forEach(loaded::set);
      configuration = loaded;
    }
    return configuration;
  }

  synchronized HadoopAccess access(String proxiedUser) throws IOException {
    HadoopAccess access = accessByUser.get(proxiedUser);
    if (access == null) {
      if (property("hadoop.security.authentication")
          .filter("kerberos"::equalsIgnoreCase)
          .isPresent()) {
        throw OspreyException.unsupported(
            "Kerberos, which server \"%s\" asks for,".formatted(name));
      }
      access = new HadoopAccess(configuration(), proxiedUser);
      accessByUser.put(proxiedUser, access);
    }
    return access;
  }

  synchronized void close() throws IOException {
    for (HadoopAccess access : accessByUser.values()) {
      access.close();
    }
  }
}
