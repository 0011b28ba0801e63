package osprey.storage;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import osprey.catalog.access.Rights;
import osprey.catalog.definition.Definition;
import osprey.catalog.definition.Entry;
import osprey.catalog.definition.Privilege;
import osprey.catalog.definition.Role;
import osprey.catalog.resolve.Directory;
import osprey.catalog.resolve.LocationRules;
import osprey.connector.file.io.FileStore;
import osprey.connector.file.io.Servers;
import osprey.connector.file.io.Uris;
import osprey.connector.file.location.PxfUri;
import osprey.spi.connector.Environment;

/// Lets a role name the locations of the servers that it has USAGE on. What reaches past a server's
/// configuration, such as a host, a JDBC URL or a class, is for superusers.
final class ServerGrants implements LocationRules {
  /// Options that choose an address, code or whom to log in as. A dotted name is a property of a
  /// client library.
  private static final Pattern PRIVILEGED_OPTION =
      Pattern.compile(
          "(?i)\\.|url|uri|host|(?<![a-z])port|endpoint|quorum|driver|class|data.schema|^user|principal|keytab");

  private static final Pattern CLASS_OPTION =
      Pattern.compile("(?i)[?&](fragmenter|accessor|resolver)=");
  private static final Pattern ABSOLUTE = Pattern.compile("(?s)(/|[^/]*:).*");
  private static final Pattern LOCAL = Pattern.compile("(?is)(/|file:).*");
  private static final Pattern WITHOUT_HOST = Pattern.compile("(?is)hdfs:///.*");

  /// With any other protocol, as with a plug-in's file system, the start of a path may name a host.
  private static final Set<String> CONFIGURED_PROTOCOLS =
      Set.of("s3", "hive", "hbase", "jdbc", "iceberg");

  private static final String BASE_PATH = "pxf.fs.basePath";

  private final Servers servers;

  ServerGrants(Environment environment) {
    servers = Servers.of(environment);
  }

  @Override
  public void requireConfigured(String server) {
    servers.store(server, "");
  }

  @Override
  public void check(
      List<String> locations, Map<String, String> options, Directory directory, Rights rights) {
    if (rights.isSuperuser()) {
      return;
    }
    Check check = new Check(directory, rights);
    check.options(options);
    String named = options.getOrDefault("server", Servers.DEFAULT);
    if (options.containsKey("server")) {
      check.server(named);
    }
    for (String location : locations) {
      if (PxfUri.isPxf(location) && location.contains("?")) {
        check.pxf(location);
      } else if (!PxfUri.isPxf(location) && ABSOLUTE.matcher(location).matches()) {
        check.absolute(location, named);
      } else {
        check.server(Servers.DEFAULT);
      }
    }
  }

  private final class Check {
    private final Directory directory;
    private final Rights rights;

    Check(Directory directory, Rights rights) {
      this.directory = directory;
      this.rights = rights;
    }

    void options(Map<String, String> options) {
      options.forEach(
          (name, value) -> {
            if (PRIVILEGED_OPTION.matcher(name).find()
                || (!name.equals("resource") && value.contains("://"))) {
              refuse("give the option \"%s\"".formatted(name));
            }
          });
    }

    void pxf(String location) {
      PxfUri uri = PxfUri.parse(location);
      if (CLASS_OPTION.matcher(location).find()) {
        refuse("name a class");
      }
      options(uri.options());
      server(uri.server());
      FileStore store = servers.store(uri.server(), "");
      String protocol = uri.profile().protocol();
      if (CONFIGURED_PROTOCOLS.contains(protocol) || hasBasePath(store)) {
        return;
      }
      if (!protocol.equals("file") && !protocol.equals("hdfs")) {
        refuse("use the profile %s on a server without a base path".formatted(uri.profile()));
      }
      // Without a base path of its own, any server's local files are the default server's.
      if (Uris.isLocal(uri.resolve(uri.resourceIn(store), store))) {
        server(Servers.DEFAULT);
      }
    }

    void absolute(String location, String named) {
      boolean local = LOCAL.matcher(location).matches();
      if (!local && !WITHOUT_HOST.matcher(location).matches()) {
        refuse("name a host or bucket");
      }
      String server = local ? Servers.DEFAULT : named;
      server(server);
      if (hasBasePath(servers.store(server, ""))) {
        refuse("name a path apart from the base path of server \"%s\"".formatted(server));
      }
    }

    void server(String name) {
      Entry<Definition.Server> server = directory.server(name);
      // A server that DDL has given another's configuration does not stand for the one of its name.
      if (!server.definition().options().getOrDefault("config", name).equals(name)) {
        throw Rights.denied(server);
      }
      rights.require(Privilege.USAGE, server);
    }

    private static boolean hasBasePath(FileStore store) {
      return !store.property(BASE_PATH).orElse("").isEmpty();
    }

    private void refuse(String action) {
      rights.require(Role.Attribute.SUPERUSER, action);
    }
  }
}
