package osprey.connector.file.io;

import java.nio.file.Path;
import java.util.regex.Pattern;

/// Paths with a scheme, as Hadoop writes them: nothing in them is percent-encoded.
public final class Uris {
  private static final String LOCAL_SCHEME = "file:";

  private static final Pattern SLASHES = Pattern.compile("/+");

  private Uris() {}

  public static String of(Path path) {
    return LOCAL_SCHEME + "//" + path.toAbsolutePath();
  }

  public static boolean isLocal(String uri) {
    return uri.regionMatches(true, 0, LOCAL_SCHEME, 0, LOCAL_SCHEME.length());
  }

  public static String name(String uri) {
    return uri.substring(uri.lastIndexOf('/') + 1);
  }

  public static String parent(String uri) {
    return uri.substring(0, uri.lastIndexOf('/'));
  }

  public static String child(String folder, String name) {
    return folder.endsWith("/") ? folder + name : folder + "/" + name;
  }

  /// Without repeated slashes.
  public static String cleanPath(String path) {
    return path.contains("//") ? SLASHES.matcher(path).replaceAll("/") : path;
  }

  public static String withoutLastSlash(String uri) {
    return uri.endsWith("/") ? uri.substring(0, uri.length() - 1) : uri;
  }

  /// Where the path begins, after the scheme and any authority.
  public static int pathStart(String uri) {
    int afterScheme = uri.indexOf(':') + 1;
    if (!uri.startsWith("//", afterScheme)) {
      return afterScheme;
    }
    int slash = uri.indexOf('/', afterScheme + 2);
    return slash < 0 ? uri.length() : slash;
  }
}
