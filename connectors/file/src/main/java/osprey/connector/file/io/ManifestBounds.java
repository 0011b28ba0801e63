package osprey.connector.file.io;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import osprey.spi.connector.Secrets;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;

/// Bounds the files that a table's manifests may name. Whoever can write the table's folder chooses
/// those names, and must gain nothing else that the server reaches.
///
/// @param folder known from DDL or a catalog, never from a file in the folder
public record ManifestBounds(FileStore store, String folder) {
  private static final String LINKS = "osprey.linked.folders";
  private static final Pattern S3_SCHEMES = Pattern.compile("(?i)^s3[an]?://");
  private static final Pattern LOCAL = Pattern.compile("(?i)^(file:(//[^/]*)?)?/");
  private static final Pattern GOES_UP = Pattern.compile("/\\.\\.(/|$)");

  /// The URI of a path that a manifest gives, or 42501 if it lies neither in this folder nor in one
  /// that the site files link it to.
  public String resolve(String path) {
    String target = qualify(path);
    if (GOES_UP.matcher(target).find()
        || !(holds(folder, target) || linked().stream().anyMatch(other -> holds(other, target)))) {
      throw new OspreyException(
              SqlState.INSUFFICIENT_PRIVILEGE,
              "permission denied for \"%s\": it is outside the table's folder \"%s\""
                  .formatted(Secrets.mask(path), folder))
          .withHint(
              "If all who can write the table may read that file, add \"%s -> FOLDER\" to %s in the site files of server \"%s\"."
                  .formatted(folder, LINKS, store.server()));
    }
    return target;
  }

  private List<String> linked() {
    List<String> folders = new ArrayList<>();
    for (String link : store.property(LINKS).orElse("").split("[,\n]", -1)) {
      String[] ends = link.strip().split("\\s*->\\s*", -1);
      if (ends.length == 2 && isAbsolute(ends[0]) && isAbsolute(ends[1])) {
        if (holds(qualify(ends[0]), folder)) {
          folders.add(qualify(ends[1]));
        }
      } else if (!link.isBlank()) {
        throw new OspreyException(
            SqlState.CONFIG_FILE_ERROR,
            "\"%s\" in %s of server \"%s\" is not of the form \"/table/folder -> /other/folder\""
                .formatted(Secrets.mask(link.strip()), LINKS, store.server()));
      }
    }
    return folders;
  }

  private static boolean isAbsolute(String path) {
    return path.matches("(\\w+:)?/.*");
  }

  /// A path without a scheme or a NameNode is on the table's own file system.
  private String qualify(String path) {
    String root = folder.startsWith("/") ? "file://" : folder.substring(0, Uris.pathStart(folder));
    if (path.startsWith("hdfs:///") && root.startsWith("hdfs:")) {
      return root + path.substring(Uris.pathStart(path));
    }
    return path.startsWith("/") ? root + path : path;
  }

  private static boolean holds(String folder, String target) {
    String outer = canonical(folder);
    String inner = canonical(target);
    try {
      // A writer may have known a local folder by another of its names.
      return inner.startsWith(outer)
          || (Uris.isLocal(outer)
              && Uris.isLocal(inner)
              && withoutLinks(inner).startsWith(withoutLinks(outer)));
    } catch (InvalidPathException _) {
      return false;
    }
  }

  private static Path withoutLinks(String uri) {
    return FileRoots.resolveLinks(Path.of("/", uri.substring(Uris.pathStart(uri))));
  }

  /// Ends in a slash.
  private static String canonical(String uri) {
    String named =
        LOCAL.matcher(S3_SCHEMES.matcher(uri).replaceFirst("s3://")).replaceFirst("file:///");
    int pathStart = Uris.pathStart(named);
    return named.substring(0, pathStart) + Uris.cleanPath(named.substring(pathStart) + "/");
  }
}
