package osprey.connector.file.location;

import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import osprey.connector.file.io.FileStore;
import osprey.connector.file.io.Servers;
import osprey.connector.file.io.Uris;
import osprey.spi.connector.ExternalDefinition;
import osprey.spi.connector.Secrets;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;

/// A `pxf://` location, in HAWQ's or Greenplum's form. The host and port of a PXF agent are
/// dropped.
///
/// @param resource a path or a table's name. It may begin with a nameservice, which only the
///   server's configuration can tell
/// @param options by lower-case name, without those that name the profile and the server
public record PxfUri(String resource, Profile profile, String server, Map<String, String> options) {
  private static final String SCHEME = "pxf://";
  private static final Pattern LEAVES_BASE = Pattern.compile("\\$|(^|/)\\.\\.(/|$)");
  private static final Pattern AGENT = Pattern.compile("(?:\\[[\\p{XDigit}:.]+]|[\\w.-]+):(\\d+)/");

  public static boolean isPxf(String location) {
    return location.regionMatches(true, 0, SCHEME, 0, SCHEME.length());
  }

  /// The definition's location, if that is a `pxf://` one.
  public static Optional<PxfUri> of(ExternalDefinition definition) {
    if (definition.locations().stream().noneMatch(PxfUri::isPxf)) {
      return Optional.empty();
    }
    if (!definition.locations().stream().allMatch(PxfUri::isPxf)) {
      throw OspreyException.unsupported("mixing schemes in LOCATION");
    }
    if (definition.locations().size() > 1) {
      throw new OspreyException(
          SqlState.PROTOCOL_VIOLATION, "a pxf:// table takes exactly one location");
    }
    return Optional.of(parse(definition.locations().getFirst()));
  }

  public static PxfUri parse(String location) {
    int question = location.lastIndexOf('?');
    if (question < 0) {
      throw invalid(location, "it has no options, such as ?PROFILE=hdfs:text");
    }
    Map<String, String> options = new LinkedHashMap<>();
    for (String pair : location.substring(question + 1).split("&", -1)) {
      String[] parts = pair.split("=", 2);
      if (parts.length < 2 || parts[0].isEmpty() || parts[1].isEmpty()) {
        throw invalid(location, "each option must be written as name=value");
      }
      if (options.put(parts[0].toLowerCase(Locale.ROOT), parts[1]) != null) {
        throw invalid(location, "option %s is given twice".formatted(parts[0]));
      }
    }
    String resource = location.substring(SCHEME.length(), question).stripTrailing();
    Matcher agent = AGENT.matcher(resource);
    if (agent.lookingAt()) {
      int port = agent.group(1).length() > 5 ? 0 : Integer.parseInt(agent.group(1));
      if (port < 1 || port > 65535) {
        throw invalid(location, "the port must be from 1 to 65535");
      }
      resource = resource.substring(agent.end());
    }
    if (resource.isEmpty()) {
      throw invalid(location, "it names no path or table");
    }
    Profile profile = takeProfile(options, location);
    String server = Objects.requireNonNullElse(options.remove("server"), Servers.DEFAULT);
    return new PxfUri(resource, profile, server, options);
  }

  private static Profile takeProfile(Map<String, String> options, String location) {
    String name = options.remove("profile");
    String fragmenter = options.remove("fragmenter");
    String accessor = options.remove("accessor");
    String resolver = options.remove("resolver");
    if (name != null && fragmenter == null && accessor == null && resolver == null) {
      return Profile.named(name);
    }
    if (name != null || accessor == null || resolver == null) {
      throw invalid(location, "it needs either PROFILE, or FRAGMENTER, ACCESSOR and RESOLVER");
    }
    return Profile.ofClasses(fragmenter, accessor, resolver);
  }

  /// The resource without a leading nameservice of the server's.
  public String resourceIn(FileStore store) {
    return nameservice(store).map(name -> resource.substring(name.length() + 1)).orElse(resource);
  }

  /// The URI of a path on the file system that this location means.
  public String resolve(String path, FileStore store) {
    checkPath(path);
    String basePath = store.property("pxf.fs.basePath").orElse("");
    if (!Set.of("hdfs", "file").contains(profile.protocol())) {
      // In an object store, the first name is the bucket.
      return profile.scheme() + ":/" + Uris.cleanPath("/" + basePath + "/" + path);
    }
    String cluster =
        nameservice(store)
            .map(name -> "hdfs://" + name)
            .or(() -> store.property("fs.defaultFS"))
            .filter(uri -> !Uris.isLocal(uri) && !profile.protocol().equals("file"))
            .orElse("");
    String localRoot =
        basePath.isEmpty()
            ? Uris.of(store.environment().dataDirectory().resolve("files").normalize())
            : "file://";
    String root = cluster.isEmpty() ? localRoot : Uris.withoutLastSlash(cluster);
    return root + Uris.cleanPath("/" + basePath + "/" + path);
  }

  /// Keeps a path within the server's base path.
  public static void checkPath(String path) {
    if (LEAVES_BASE.matcher(path).find()) {
      throw new OspreyException(
          SqlState.INSUFFICIENT_PRIVILEGE,
          "the pxf:// path \"%s\" may not hold \"..\" or \"$\"".formatted(path));
    }
  }

  private Optional<String> nameservice(FileStore store) {
    return Stream.of(store.property("dfs.nameservices").orElse("").split(","))
        .map(String::strip)
        .filter(name -> !name.isEmpty() && resource.startsWith(name + "/"))
        .findFirst();
  }

  private static OspreyException invalid(String location, String reason) {
    return new OspreyException(
        SqlState.SYNTAX_ERROR, "invalid URI \"%s\": %s".formatted(Secrets.mask(location), reason));
  }

  /// Leaves out the options, which may hold secrets.
  @Override
  public String toString() {
    return SCHEME + resource + "?PROFILE=" + profile;
  }
}
