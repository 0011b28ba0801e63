package osprey.connector.file.io;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import osprey.spi.connector.Environment;

/// The classes in `plugins/*.jar` of the data directory, such as SerDes and Writables.
public final class Plugins {
  private final ClassLoader loader;

  private Plugins(Environment environment) {
    Path folder = environment.dataDirectory().resolve("plugins");
    List<URL> jars = new ArrayList<>();
    try (DirectoryStream<Path> paths =
        Files.newDirectoryStream(Files.createDirectories(folder), "*.jar")) {
      for (Path jar : paths) {
        jars.add(jar.toUri().toURL());
      }
    } catch (IOException e) {
      throw FileErrors.of("list", Uris.of(folder), e);
    }
    loader = new URLClassLoader(jars.toArray(URL[]::new), Plugins.class.getClassLoader());
  }

  /// Sees the server's classes first, then the jars that were there when it was first asked for.
  public static ClassLoader classLoader(Environment environment) {
    return environment.shared(Plugins.class, Plugins::new).loader;
  }
}
