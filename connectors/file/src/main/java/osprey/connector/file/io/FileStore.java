package osprey.connector.file.io;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import osprey.connector.file.identity.Identity;
import osprey.spi.connector.Environment;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.session.SessionContext;

/// The files that one role reaches through one named server. A URI's scheme picks the file system,
/// and a local path outside the file roots fails with 42501.
public final class FileStore {
  private static final String READ_TIMEOUT = "osprey.read.timeout";
  private static final String DEFAULT_READ_SECONDS = "120";

  private final Environment environment;
  private final Site site;
  private final String proxiedUser;
  private final LocalAccess local;
  private final Runnable checkCancelled;

  private interface Operation<T> {
    T run(FileSystemAccess access) throws IOException;
  }

  FileStore(Environment environment, Site site, String proxiedUser, LocalAccess local) {
    this(environment, site, proxiedUser, local, () -> {});
  }

  private FileStore(
      Environment environment,
      Site site,
      String proxiedUser,
      LocalAccess local,
      Runnable checkCancelled) {
    this.checkCancelled = checkCancelled;
    this.environment = environment;
    this.site = site;
    this.proxiedUser = proxiedUser;
    this.local = local;
  }

  /// The same store for one statement, whose cancel ends the wait for a remote read.
  public FileStore cancelledWith(SessionContext session) {
    return new FileStore(environment, site, proxiedUser, local, session::checkCancelled);
  }

  /// Bounds the wait for each answer to a read from one of this server's services.
  public Watchdog watchdog(String source) {
    String seconds = property(READ_TIMEOUT).orElse(DEFAULT_READ_SECONDS);
    if (!seconds.matches("\\d{1,9}")) {
      throw new OspreyException(
          SqlState.CONFIG_FILE_ERROR,
          "%s of server \"%s\" is not a number of seconds".formatted(READ_TIMEOUT, server()));
    }
    return new Watchdog(
        source,
        Duration.ofSeconds(Long.parseLong(seconds)),
        READ_TIMEOUT + " in the server's site files");
  }

  /// Names the server and the user, for `Servers.storeWithId`, also after a restart. It may hold a
  /// table's keys, so it is never shown.
  public String id() {
    return new StoreId(site.name(), site.keys(), proxiedUser).text();
  }

  public String server() {
    return site.name();
  }

  /// Whether the server's services take the caller for its role, and so may show each role other
  /// data.
  public boolean actsForRole() {
    return !proxiedUser.isEmpty();
  }

  public Environment environment() {
    return environment;
  }

  /// A value from the site files. It loads nothing of Hadoop if there are none.
  public Optional<String> property(String name) {
    return site.property(name);
  }

  /// Shared, so copy it before any change.
  public Configuration hadoopConfiguration() {
    return site.configuration();
  }

  /// Who the server's other services are to take a caller for.
  public Identity identity() {
    return Identity.of(site.configuration(), proxiedUser);
  }

  /// This store for another machine, which has neither site files nor a keytab.
  public PortableStore portable() {
    Map<String, String> properties = new HashMap<>(site.ownProperties());
    if (!properties.isEmpty() && identity().usesKerberos()) {
      properties.putAll(
          environment.shared(Delegations.class, _ -> new Delegations()).of(this).toProperties());
    }
    return new PortableStore(id(), Map.copyOf(properties));
  }

  /// The machines that hold a byte of a file on their own disks, if the file system tells.
  public List<String> hosts(DataFile file, long offset) {
    return ask("locate", file.uri(), access -> access.hosts(file, offset));
  }

  /// Whether other machines find the same file at this URI.
  public boolean isShared(String uri) {
    return !Uris.isLocal(uri)
        || FileRoots.isShared(Path.of(uri.substring(Uris.pathStart(uri))), environment);
  }

  public Optional<FolderEntry> status(String uri) {
    return ask(
        "read",
        uri,
        access -> {
          try {
            return Optional.of(access.status(uri));
          } catch (NoSuchFileException | FileNotFoundException _) {
            return Optional.empty();
          }
        });
  }

  /// Fails with 58P01 if the URI names no file.
  public DataFile file(String uri) {
    return status(uri).map(FolderEntry::file).orElseThrow(() -> FileErrors.missing(uri));
  }

  /// All that a folder holds, hidden or not, by name. Fails with 58P01 if it is absent.
  public List<FolderEntry> children(String folder) {
    return ask("list", folder, access -> access.children(folder)).stream()
        .sorted(Comparator.comparing(FolderEntry::uri))
        .toList();
  }

  public FileInput open(DataFile file) {
    FileInput input = ask("open", file.uri(), access -> access.open(file));
    return Uris.isLocal(file.uri()) ? input : guard(file.uri()).around(input);
  }

  /// Makes missing folders, and fails if the file exists. Closing the stream makes it durable.
  public OutputStream create(String uri) {
    return run("create", uri, access -> access.create(uri));
  }

  /// Does nothing if it exists.
  public void makeFolder(String uri) {
    run(
        "create",
        uri,
        access -> {
          access.makeFolder(uri);
          return uri;
        });
  }

  /// No reader sees a part of the file. Makes missing folders.
  public void rename(String from, String to) {
    run(
        "rename",
        from,
        access -> {
          access.rename(from, to);
          return to;
        });
  }

  /// Does nothing if the file is absent.
  public void delete(String uri) {
    run(
        "remove",
        uri,
        access -> {
          access.delete(uri);
          return uri;
        });
  }

  /// Runs an operation that changes nothing, and so can be given up.
  private <T> T ask(String action, String uri, Operation<T> operation) {
    return run(
        action,
        uri,
        Uris.isLocal(uri) ? operation : access -> guard(uri).call(() -> operation.run(access)));
  }

  private ReadGuard guard(String uri) {
    return new ReadGuard(watchdog("the file system of \"%s\"".formatted(uri)), checkCancelled);
  }

  private <T> T run(String action, String uri, Operation<T> operation) {
    try {
      return operation.run(Uris.isLocal(uri) ? local : site.access(uri, proxiedUser));
    } catch (IOException e) {
      throw FileErrors.of(action, uri, e);
    }
  }
}
