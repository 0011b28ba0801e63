package osprey.bench.engine;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/// What every engine is given.
///
/// @param home the checkout, which holds the launcher and the built modules
/// @param dataDirectory holds every file that an engine reads or writes
/// @param memoryGigabytes the heap of a server, or DuckDB's memory limit
/// @param timeoutSeconds how long a query may take
public record Resources(Path home, Path dataDirectory, int memoryGigabytes, int timeoutSeconds) {
  /// A new empty folder, for the caller to delete.
  public Path newWorkDirectory() throws IOException {
    return Files.createTempDirectory(Files.createDirectories(dataDirectory), "work-");
  }
}
