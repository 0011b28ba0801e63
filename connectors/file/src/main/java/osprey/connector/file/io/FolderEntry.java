package osprey.connector.file.io;

import org.jspecify.annotations.Nullable;

/// A file or a folder.
///
/// @param file null for a folder
public record FolderEntry(String uri, @Nullable DataFile file) {
  public String name() {
    return Uris.name(uri);
  }

  /// Markers, checksums and unfinished output, by Hadoop's convention.
  public boolean isHidden() {
    return name().startsWith(".") || name().startsWith("_");
  }
}
