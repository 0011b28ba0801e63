package osprey.connector.hive.read;

import java.util.ArrayList;
import java.util.List;
import osprey.connector.file.io.DataFile;
import osprey.connector.file.io.FileInput;
import osprey.connector.file.io.FileStore;
import osprey.connector.file.io.FolderEntry;
import osprey.connector.file.io.Uris;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;

/// Lists a folder's data files as Hive does.
public final class FolderListing {
  /// Deeper than any real layout; it stops a link that leads back up.
  private static final int MAX_DEPTH = 64;

  private FolderListing() {}

  /// What a location holds. One that is absent is empty, and one that is a file holds itself.
  public static List<FolderEntry> entries(FileStore store, String location) {
    return store
        .status(location)
        .map(entry -> entry.file() == null ? store.children(location) : List.of(entry))
        .orElse(List.of());
  }

  /// The files that are not hidden, among the entries and at any depth below them.
  public static List<DataFile> files(FileStore store, List<FolderEntry> entries) {
    List<DataFile> files = new ArrayList<>();
    collect(store, entries, 0, files);
    return files;
  }

  private static void collect(
      FileStore store, List<FolderEntry> entries, int depth, List<DataFile> files) {
    for (FolderEntry entry : entries) {
      if (entry.isHidden()) {
        continue;
      }
      if (entry.file() != null) {
        files.add(entry.file());
      } else if (depth < MAX_DEPTH) {
        collect(store, store.children(entry.uri()), depth + 1, files);
      } else {
        throw new OspreyException(
            SqlState.PROGRAM_LIMIT_EXCEEDED,
            "folders are nested more than %d deep at \"%s\"".formatted(MAX_DEPTH, entry.uri()));
      }
    }
  }

  /// A location in the metastore may lack its scheme or its host, which are then the cluster's.
  public static String qualify(FileStore store, String location) {
    boolean lacksScheme = location.startsWith("/");
    if (!lacksScheme && !location.startsWith("hdfs:///")) {
      return location;
    }
    String cluster = store.property("fs.defaultFS").orElse("file:///");
    return cluster.substring(0, Uris.pathStart(cluster))
        + (lacksScheme ? location : location.substring(Uris.pathStart(location)));
  }

  /// A small file of metadata, whole.
  public static byte[] contents(FileStore store, DataFile file, int maxBytes) {
    if (file.length() > maxBytes) {
      throw new OspreyException(
          SqlState.PROGRAM_LIMIT_EXCEEDED,
          "\"%s\" is longer than %d bytes".formatted(file.uri(), maxBytes));
    }
    byte[] bytes = new byte[(int) file.length()];
    try (FileInput input = store.open(file)) {
      input.readFully(0, bytes, 0, bytes.length);
    }
    return bytes;
  }
}
