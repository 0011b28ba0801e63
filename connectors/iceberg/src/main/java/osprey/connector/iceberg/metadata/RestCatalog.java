package osprey.connector.iceberg.metadata;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.SocketException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.iceberg.HasTableOperations;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.catalog.SessionCatalog;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.ForbiddenException;
import org.apache.iceberg.exceptions.NoSuchNamespaceException;
import org.apache.iceberg.exceptions.NoSuchTableException;
import org.apache.iceberg.exceptions.NotAuthorizedException;
import org.apache.iceberg.inmemory.InMemoryFileIO;
import org.apache.iceberg.rest.HTTPClient;
import org.apache.iceberg.rest.RESTSessionCatalog;
import org.apache.iceberg.rest.RESTUtil;
import osprey.connector.file.io.FileStore;
import osprey.spi.connector.Probe;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.session.SessionContext;

/// The REST catalog that a server's site files name. It is asked only for a table's metadata.
public final class RestCatalog {
  private static final String PREFIX = "iceberg.catalog.";
  private static final Map<String, String> DEFAULTS =
      Map.of(
          "rest.client.connection-timeout-ms", "5000",
          "rest.client.socket-timeout-ms", "15000",
          "rest.client.max-retries", "1",
          "rest-metrics-reporting-enabled", "false",
          "token-refresh-enabled", "false");

  private record TableKey(String storeId, String name) {}

  private RestCatalog() {}

  /// @param name the namespace's levels and the table, with dots between
  public static TableMetadata load(FileStore store, String name, SessionContext session) {
    if (store.property(PREFIX + "uri").isEmpty()) {
      throw new OspreyException(
              SqlState.CONFIG_FILE_ERROR,
              "server \"%s\" sets no %suri".formatted(store.server(), PREFIX))
          .withHint("For a table by its path, use a profile such as hdfs:iceberg or s3:iceberg.");
    }
    if (!name.matches("[^.]++(\\.[^.]++)++")) {
      throw new OspreyException(
          SqlState.INVALID_NAME, "\"%s\" is not of the form namespace.table".formatted(name));
    }
    return session.once(
        new TableKey(store.id(), name),
        () -> {
          try {
            return store
                .watchdog(describe(store))
                .call(() -> ask(store, name), session::checkCancelled, call -> call.cancel(true));
          } catch (ExecutionException e) {
            throw failure(requireNonNull(e.getCause()), describe(store), name);
          }
        });
  }

  private static String describe(FileStore store) {
    return "the Iceberg catalog of server \"%s\"".formatted(store.server());
  }

  private static TableMetadata ask(FileStore store, String name) throws IOException {
    Map<String, String> properties = new HashMap<>(DEFAULTS);
    properties.putAll(store.hadoopConfiguration().getPropsWithPrefix(PREFIX));
    try (RESTSessionCatalog catalog =
        new RESTSessionCatalog(
            config ->
                HTTPClient.builder(config)
                    .uri(config.get("uri"))
                    .withHeaders(RESTUtil.configHeaders(config))
                    .build(),
            (_, _) -> new InMemoryFileIO())) {
      catalog.initialize(store.server(), properties);
      HasTableOperations table =
          (HasTableOperations)
              catalog.loadTable(
                  SessionCatalog.SessionContext.createEmpty(), TableIdentifier.parse(name));
      return table.operations().current();
    }
  }

  public static List<Probe> probes(FileStore store, SessionContext session) {
    return store.property(PREFIX + "uri").isEmpty()
        ? List.of()
        : List.of(
            new Probe(
                "Iceberg catalog",
                () -> askForAbsentTable(store, session),
                "Check that it runs, and the %s* properties in the site files.".formatted(PREFIX)));
  }

  /// To say that a table is missing, the catalog must be reached and take the credentials.
  private static String askForAbsentTable(FileStore store, SessionContext session) {
    try {
      load(store, "osprey.check", session);
    } catch (OspreyException e) {
      if (e.state() != SqlState.UNDEFINED_TABLE) {
        throw e;
      }
    }
    return "it answers, and takes the credentials";
  }

  /// A refusal's own words stay out, since they may repeat a credential.
  private static OspreyException failure(Throwable cause, String catalog, String name) {
    return switch (cause) {
      case NoSuchTableException _, NoSuchNamespaceException _ ->
          new OspreyException(
              SqlState.UNDEFINED_TABLE,
              "table \"%s\" does not exist in %s".formatted(name, catalog));
      case NotAuthorizedException _, ForbiddenException _ ->
          new OspreyException(
              SqlState.INSUFFICIENT_PRIVILEGE,
              "%s denied access to \"%s\"".formatted(catalog, name));
      default ->
          new OspreyException(
              SqlState.CONNECTION_FAILURE,
              "could not load \"%s\" from %s: %s"
                  .formatted(
                      name,
                      catalog,
                      ExceptionUtils.getRootCause(cause) instanceof SocketException socket
                          ? socket.getMessage()
                          : ExceptionUtils.getRootCause(cause).getClass().getSimpleName()));
    };
  }
}
