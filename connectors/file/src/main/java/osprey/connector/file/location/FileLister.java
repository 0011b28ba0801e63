package osprey.connector.file.location;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.GlobExpander;
import org.apache.hadoop.fs.GlobFilter;
import org.apache.hadoop.fs.Path;
import osprey.connector.file.io.DataFile;
import osprey.connector.file.io.FileErrors;
import osprey.connector.file.io.FileStore;
import osprey.connector.file.io.FolderEntry;
import osprey.connector.file.io.Uris;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.session.SessionContext;

/// Finds the data files that a file, a folder or a glob stands for, in the order of their names.
public final class FileLister {
  /// A link that leads back up would otherwise be followed for ever.
  private static final int MAX_DEPTH = 32;

  private static final int MAX_ALTERNATIVES = 12;
  private static final Pattern GLOB = Pattern.compile("[*?\\[{\\\\]");
  private static final Pattern ACID_FOLDER =
      Pattern.compile("base_\\d{7,}(_v\\d+)?|(delete_)?delta_\\d{7,}_\\d{7,}.*");

  private final FileStore store;
  private final SessionContext session;
  private final Map<String, Listed> found = new LinkedHashMap<>();
  private boolean matched;

  /// @param keys those of the `key=value` folders between the location and the file
  public record Listed(DataFile file, List<PartitionFolders.PartitionKey> keys) {}

  private FileLister(FileStore store, SessionContext session) {
    this.store = store;
    this.session = session;
  }

  /// Empty if nothing has the name or matches the glob.
  public static Optional<List<Listed>> list(FileStore store, String uri, SessionContext session) {
    FileLister lister = new FileLister(store, session);
    Optional<FolderEntry> literal =
        isGlob(uri) && !Uris.isLocal(uri) && uri.indexOf('*') >= 0
            ? Optional.empty()
            : store.status(uri);
    if (literal.isPresent()) {
      lister.refuseIcebergData(uri);
      lister.add(literal.get(), uri, 0);
    } else if (isGlob(uri)) {
      lister.expand(uri);
    }
    return lister.matched ? Optional.of(List.copyOf(lister.found.values())) : Optional.empty();
  }

  public static boolean isGlob(String uri) {
    return GLOB.matcher(uri.substring(Uris.pathStart(uri))).find();
  }

  private void expand(String uri) {
    Matcher special = GLOB.matcher(uri);
    String root =
        special.find(Uris.pathStart(uri))
            ? uri.substring(0, uri.lastIndexOf('/', special.start()) + 1)
            : uri;
    if (uri.chars().filter(character -> character == '{').count() > MAX_ALTERNATIVES) {
      throw new OspreyException(
          SqlState.PROGRAM_LIMIT_EXCEEDED,
          "a glob may have at most %d groups in braces".formatted(MAX_ALTERNATIVES));
    }
    try {
      if (store.status(root).filter(entry -> entry.file() == null).isPresent()) {
        for (String pattern : GlobExpander.expand(uri.substring(root.length()))) {
          match(new FolderEntry(root, null), List.of(pattern.split("/")), root, 0);
        }
      }
    } catch (IOException e) {
      throw new OspreyException(
          SqlState.SYNTAX_ERROR, "invalid glob \"%s\": %s".formatted(uri, FileErrors.reason(e)), e);
    }
  }

  /// `**` stands for any number of folders.
  private void match(FolderEntry entry, List<String> segments, String root, int depth)
      throws IOException {
    if (segments.isEmpty() || (segments.equals(List.of("**")) && entry.file() == null)) {
      add(entry, root, depth);
    } else if (entry.file() == null) {
      List<String> rest = segments.subList(1, segments.size());
      boolean anyDepth = segments.getFirst().equals("**");
      if (anyDepth) {
        match(entry, rest, root, depth);
      }
      GlobFilter filter = new GlobFilter(segments.getFirst());
      for (FolderEntry child : visibleChildren(entry.uri(), depth)) {
        if (filter.accept(new Path("/" + child.name()))) {
          match(child, anyDepth ? segments : rest, root, depth + 1);
        }
      }
    }
  }

  private void add(FolderEntry entry, String root, int depth) {
    matched = true;
    if (entry.file() != null) {
      found.put(
          entry.uri(),
          new Listed(entry.file(), PartitionFolders.keys(entry.uri().substring(root.length()))));
    } else {
      visibleChildren(entry.uri(), depth).forEach(child -> add(child, root, depth + 1));
    }
  }

  private List<FolderEntry> visibleChildren(String folder, int depth) {
    session.checkCancelled();
    if (depth > MAX_DEPTH) {
      throw new OspreyException(
              SqlState.PROGRAM_LIMIT_EXCEEDED,
              "folders nest more than %d deep at \"%s\"".formatted(MAX_DEPTH, folder))
          .withHint("A link may lead back to a folder above it.");
    }
    List<FolderEntry> children = store.children(folder);
    children.forEach(child -> refuseManagedTable(folder, child));
    return children.stream()
        .filter(
            child ->
                !child.isHidden() || (child.file() == null && child.name().matches("_[^=]*=.*")))
        .toList();
  }

  /// Such tables keep deleted and uncommitted rows in files that look like any other.
  private void refuseManagedTable(String folder, FolderEntry child) {
    String name = child.name();
    boolean isFolder = child.file() == null;
    if (name.equals("_orc_acid_version") || (isFolder && ACID_FOLDER.matcher(name).matches())) {
      throw managed(folder, "a transactional Hive")
          .withHint("Query it through hcatalog or the hive profile.");
    }
    if (name.equals("_delta_log") || name.equals(".hoodie")) {
      throw managed(folder, name.equals("_delta_log") ? "a Delta" : "a Hudi");
    }
    if (isFolder
        && name.equals("metadata")
        && store.children(child.uri()).stream()
            .anyMatch(file -> file.name().contains(".metadata.json"))) {
      throw managed(folder, "an Iceberg")
          .withHint("Query it with read_iceberg or FORMAT 'iceberg'.");
    }
  }

  private void refuseIcebergData(String uri) {
    String folder = Uris.withoutLastSlash(uri);
    Optional<FolderEntry> metadata;
    try {
      metadata =
          Uris.name(folder).equals("data")
              ? store.status(Uris.parent(folder) + "/metadata")
              : Optional.empty();
    } catch (OspreyException _) {
      // The folder above is out of this user's reach.
      return;
    }
    metadata.ifPresent(entry -> refuseManagedTable(Uris.parent(folder), entry));
  }

  private static OspreyException managed(String folder, String kind) {
    return new OspreyException(
            SqlState.FEATURE_NOT_SUPPORTED,
            "\"%s\" is %s table, which cannot be read as plain files".formatted(folder, kind))
        .withDetail("Its files may hold deleted and uncommitted rows.");
  }
}
