package osprey.connector.file.io;

import java.util.Collection;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import osprey.spi.connector.Environment;
import osprey.spi.error.OspreyException;

/// The kinds of file system that a server knows, its own and those of plug-ins. Hadoop's other
/// schemes stay out, since some reach local files or any URL and would get round the file roots.
public final class FileSystems {
  private final Map<String, FileSystemFactory> byScheme;

  private FileSystems(Environment environment) {
    byScheme = Plugins.loadByName(FileSystemFactory.class, FileSystemFactory::schemes, environment);
  }

  public static FileSystems of(Environment environment) {
    return environment.shared(FileSystems.class, FileSystems::new);
  }

  public Set<String> schemes() {
    return Stream.concat(Stream.of("file"), byScheme.keySet().stream()).collect(Collectors.toSet());
  }

  Collection<FileSystemFactory> factories() {
    return Set.copyOf(byScheme.values());
  }

  FileSystemFactory factoryOf(String uri) {
    String scheme = uri.substring(0, Math.max(uri.indexOf(':'), 0));
    FileSystemFactory factory = byScheme.get(scheme.toLowerCase(Locale.ROOT));
    if (factory == null) {
      throw OspreyException.unsupported("the file system \"%s\"".formatted(scheme));
    }
    return factory;
  }
}
