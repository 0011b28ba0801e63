package osprey.connector.iceberg;

import static java.util.Objects.requireNonNullElse;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.iceberg.TableMetadata;
import org.jspecify.annotations.Nullable;
import osprey.connector.file.format.Options;
import osprey.connector.file.io.AccessKeys;
import osprey.connector.file.io.FileStore;
import osprey.connector.file.io.Servers;
import osprey.connector.file.location.Locations;
import osprey.connector.file.location.PxfUri;
import osprey.connector.iceberg.metadata.MetadataFiles;
import osprey.connector.iceberg.metadata.RestCatalog;
import osprey.connector.iceberg.metadata.SnapshotChoice;
import osprey.connector.iceberg.metadata.TableFiles;
import osprey.connector.iceberg.metadata.TableVersion;
import osprey.spi.connector.Environment;
import osprey.spi.connector.ExternalDefinition;
import osprey.spi.connector.Table;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.session.SessionContext;

/// Opens the Iceberg tables that DDL or a metastore describes.
final class IcebergTables {
  private IcebergTables() {}

  /// A table in the REST catalog of the location's server.
  static Table inCatalog(
      ExternalDefinition definition, PxfUri uri, Environment environment, SessionContext session) {
    Options options = options(definition, uri);
    SnapshotChoice choice = SnapshotChoice.of(options);
    options.rejectUnknown();
    return new IcebergTable(
        current -> {
          FileStore store =
              Servers.of(environment)
                  .store(uri.server(), current.sessionUser())
                  .cancelledWith(current);
          TableMetadata metadata = RestCatalog.load(store, uri.resource(), current);
          // A catalog that keeps the metadata in no file is the only one to have written its
          // location.
          String file = requireNonNullElse(metadata.metadataFileLocation(), metadata.location());
          return choice.select(TableFiles.at(store, file), metadata, current);
        },
        definition.columns(),
        session);
  }

  static Table atPath(
      ExternalDefinition definition,
      Locations locations,
      Environment environment,
      SessionContext session) {
    PxfUri pxf = locations.pxf();
    Options options = options(definition, pxf);
    SnapshotChoice choice = SnapshotChoice.of(options);
    AccessKeys keys = locations.accessKeys(options).orElse(null);
    options.rejectUnknown();
    return new IcebergTable(
        current -> {
          FileStore store =
              Servers.of(environment)
                  .store(locations.server(), current.sessionUser(), keys)
                  .cancelledWith(current);
          String uri = locations.resolve(store).getFirst();
          // A base path that ends in "metadata" must not open the folder above it.
          String base = pxf == null ? "" : pxf.resolve("", store);
          TableFiles files =
              TableFiles.at(store, TableFiles.folderOf(uri).length() < base.length() ? base : uri);
          return choice.select(files, MetadataFiles.read(files, uri, current), current);
        },
        definition.columns(),
        session);
  }

  /// A table whose metadata file a metastore has named.
  ///
  /// @param definition without a location in `hcatalog`, where Iceberg's schema overrides Hive's
  ///   copy of it
  static Table inMetastore(
      ExternalDefinition definition, String metadataFile, FileStore store, SessionContext session) {
    requireReadable(definition);
    TableFiles files = TableFiles.at(store, metadataFile);
    Function<SessionContext, TableVersion> loader =
        current ->
            SnapshotChoice.CURRENT.select(
                files, MetadataFiles.read(files, metadataFile, current), current);
    try {
      return new IcebergTable(
          loader, definition.locations().isEmpty() ? List.of() : definition.columns(), session);
    } catch (OspreyException e) {
      // The table can still be listed, and reading it gives the cause.
      session.checkCancelled();
      return new IcebergTable(
          _ -> {
            throw e;
          },
          definition.columns(),
          session);
    }
  }

  private static Options options(ExternalDefinition definition, @Nullable PxfUri pxf) {
    requireReadable(definition);
    if (definition.locations().size() > 1) {
      throw new OspreyException(
          SqlState.SYNTAX_ERROR, "an Iceberg table takes exactly one location");
    }
    Map<String, String> values = new HashMap<>(pxf == null ? Map.of() : pxf.options());
    values.putAll(definition.options());
    values.putAll(definition.formatOptions());
    Options options = new Options(values);
    options.ignore("server", "formatter");
    return options;
  }

  private static void requireReadable(ExternalDefinition definition) {
    if (definition.writable()) {
      throw TableFiles.readOnly();
    }
    if (definition.rejectLimit() != null) {
      throw OspreyException.unsupported("a reject limit on an Iceberg table");
    }
  }
}
