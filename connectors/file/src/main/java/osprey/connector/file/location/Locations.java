package osprey.connector.file.location;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import osprey.connector.file.format.Options;
import osprey.connector.file.io.AccessKeys;
import osprey.connector.file.io.FileStore;
import osprey.connector.file.io.FileSystems;
import osprey.connector.file.io.Servers;
import osprey.connector.file.io.Uris;
import osprey.spi.connector.Environment;
import osprey.spi.connector.ExternalDefinition;
import osprey.spi.connector.Secrets;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;

/// Where a table's files lie, as its DDL says. Nothing is contacted until `resolve`.
///
/// @param pxf null unless the table's one location is a `pxf://` one
public record Locations(String server, List<String> uris, @Nullable PxfUri pxf) {
  private static final Pattern THIS_HOST =
      Pattern.compile("(?i)(localhost|127\\.0\\.0\\.1)?(:\\d+)?");

  /// Greenplum's own `s3://`, and keys in a query string, which would be taken for a glob.
  private static final Pattern NATIVE_S3 =
      Pattern.compile(
          "(?i)^\\w+://[^/]*\\.amazonaws\\.com[:/]| (config|config_server|region)=|\\?\\w+=");

  private static final Pattern PERCENT_ESCAPE = Pattern.compile("%\\p{XDigit}{2}");
  private static final Pattern LONE_PERCENT = Pattern.compile("%(?!\\p{XDigit}{2})");

  /// Empty if the table is not one over files.
  public static Optional<Locations> of(ExternalDefinition definition, Environment environment) {
    Set<String> known = FileSystems.of(environment).schemes();
    Optional<PxfUri> pxf = PxfUri.of(definition);
    if (pxf.isPresent()) {
      return ofPxf(pxf.get(), known);
    }
    Set<String> schemes =
        definition.locations().stream().map(Locations::scheme).collect(Collectors.toSet());
    if (schemes.stream().noneMatch(known::contains)) {
      return Optional.empty();
    }
    if (schemes.size() > 1) {
      throw OspreyException.unsupported("mixing schemes in LOCATION");
    }
    if (definition.writable() && definition.locations().size() > 1) {
      throw new OspreyException(
          SqlState.SYNTAX_ERROR, "a writable table takes exactly one location");
    }
    List<String> uris = definition.locations().stream().map(Locations::normalize).toList();
    if (Set.copyOf(uris).size() < uris.size()) {
      throw new OspreyException(
          SqlState.INVALID_TABLE_DEFINITION, "a location appears more than once");
    }
    return Optional.of(
        new Locations(definition.options().getOrDefault("server", Servers.DEFAULT), uris, null));
  }

  private static Optional<Locations> ofPxf(PxfUri uri, Set<String> schemes) {
    if (schemes.contains(uri.profile().scheme())) {
      PxfUri.checkPath(uri.resource());
      return Optional.of(new Locations(uri.server(), List.of(), uri));
    }
    if (uri.profile().isOverFiles()) {
      throw OspreyException.unsupported("the profile " + uri.profile())
          .withHint("A jar in plugins/ can add its file system.");
    }
    return Optional.empty();
  }

  private static String scheme(String location) {
    return location.startsWith("/")
        ? "file"
        : location.substring(0, Math.max(location.indexOf(':'), 0)).toLowerCase(Locale.ROOT);
  }

  /// Greenplum's `file://` names the host of a segment; here there is but one machine.
  private static String normalize(String location) {
    int pathStart = location.startsWith("/") ? 0 : Uris.pathStart(location);
    String path = Uris.cleanPath(location.substring(pathStart));
    if (!path.startsWith("/") || location.substring(0, pathStart).contains("@")) {
      throw new OspreyException(
          SqlState.SYNTAX_ERROR,
          "invalid URI \"%s\": expected scheme://[host[:port]]/path"
              .formatted(Secrets.mask(location)));
    }
    int slashes = location.indexOf("//");
    String authority =
        slashes >= 0 && slashes < pathStart ? location.substring(slashes + 2, pathStart) : "";
    if (scheme(location).startsWith("s3") && NATIVE_S3.matcher(location).find()) {
      throw OspreyException.unsupported("an S3 location with an endpoint or options in it")
          .withHint("Write s3a://bucket/path. The endpoint and keys go in the server's site file.");
    }
    if (!scheme(location).equals("file")) {
      return scheme(location) + "://" + authority + path;
    }
    if (!THIS_HOST.matcher(authority).matches()) {
      throw OspreyException.unsupported(
              "a file:// location on the host \"%s\"".formatted(authority))
          .withHint("A local path has three slashes, as in file:///data/sales.csv.");
    }
    return "file://" + path;
  }

  /// Takes the options of a location on S3, and gives its own keys if it has some.
  public Optional<AccessKeys> accessKeys(Options options) {
    if (!(pxf == null ? scheme(uris.getFirst()) : pxf.profile().scheme()).startsWith("s3")) {
      return Optional.empty();
    }
    if (options.choice("s3_select", Map.of("off", false, "auto", false, "on", true), false)) {
      throw OspreyException.unsupported("S3 Select").withHint("Use S3_SELECT=AUTO or OFF.");
    }
    if (options.has("accesskey") != options.has("secretkey")) {
      throw new OspreyException(
          SqlState.SYNTAX_ERROR, "the options accesskey and secretkey must be given together");
    }
    return options
        .text("accesskey")
        .map(key -> new AccessKeys(key, options.text("secretkey").orElseThrow()));
  }

  /// The URIs of the files, folders or globs.
  public List<String> resolve(FileStore store) {
    return pxf == null
        ? uris.stream().map(uri -> resolve(uri, store)).toList()
        : List.of(pxf.resolve(pxf.resourceIn(store), store));
  }

  /// The URI of another file that an option names, such as a schema.
  public String resolveOther(String path, FileStore store) {
    if (pxf != null && !path.contains("://")) {
      return pxf.resolve(path, store);
    }
    boolean sameFileSystem = path.startsWith("/") && !uris.isEmpty();
    return resolve(
        normalize(
            sameFileSystem
                ? uris.getFirst().substring(0, Uris.pathStart(uris.getFirst())) + path
                : path),
        store);
  }

  private static String resolve(String uri, FileStore store) {
    if (uri.startsWith("hdfs:///")) {
      String cluster =
          store
              .property("fs.defaultFS")
              .filter(name -> !Uris.isLocal(name))
              .orElseThrow(
                  () ->
                      new OspreyException(
                          SqlState.CONFIG_FILE_ERROR,
                          "\"%s\" names no NameNode, and server \"%s\" sets no fs.defaultFS"
                              .formatted(uri, store.server())));
      return Uris.withoutLastSlash(cluster) + uri.substring(Uris.pathStart(uri));
    }
    // Hive's folder names hold percent signs, so a path that exists as written is taken so.
    boolean encoded =
        Uris.isLocal(uri) && PERCENT_ESCAPE.matcher(uri).find() && !existsAsWritten(uri, store);
    return encoded
        ? URLDecoder.decode(LONE_PERCENT.matcher(uri).replaceAll("%25").replace("+", "%2B"), UTF_8)
        : uri;
  }

  private static boolean existsAsWritten(String uri, FileStore store) {
    try {
      return store.status(uri).isPresent();
    } catch (OspreyException _) {
      // The decoded path gets its own check, and its own error.
      return false;
    }
  }
}
