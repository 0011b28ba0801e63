package osprey.connector.hive.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Gatherers;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import osprey.connector.file.format.FileFormat;
import osprey.connector.file.io.DataFile;
import osprey.connector.file.io.FileErrors;
import osprey.connector.file.io.FileStore;
import osprey.connector.file.io.ManifestBounds;
import osprey.connector.file.scan.FileGroup;
import osprey.connector.hive.acid.AcidScan;
import osprey.connector.hive.declared.ColumnMapping;
import osprey.connector.hive.metastore.Folder;
import osprey.connector.hive.metastore.Layout;
import osprey.connector.hive.metastore.TableDefinition;
import osprey.connector.hive.partition.Partition;
import osprey.connector.hive.read.FolderListing;
import osprey.connector.hive.serde.InputFormatFiles;
import osprey.connector.hive.table.ListedFolders.Listing;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.memory.Reservation;

/// Lists the files of a table's partitions, as one snapshot sees them.
final class TableFiles implements AutoCloseable {
  private static final int PARALLEL_LISTINGS = 16;
  private static final int MAX_MANIFEST_BYTES = 64 << 20;

  private final Warehouse warehouse;
  private final FileStore store;
  private final ColumnMapping mapping;
  private final Reservation memory;
  private final boolean logsBadRows;
  private final Map<Layout, FileFormat> formats = new ConcurrentHashMap<>();
  private final @Nullable AcidScan acid;

  /// Takes the snapshot, so it comes before the partitions are looked up.
  TableFiles(Warehouse warehouse, ColumnMapping mapping, boolean logsBadRows) {
    TableDefinition table = mapping.table();
    Formats.checkReadable(table);
    this.warehouse = warehouse;
    this.mapping = mapping;
    this.logsBadRows = logsBadRows;
    store = warehouse.store();
    memory = store.environment().memory().reserve("the deleted rows of a Hive table");
    acid =
        table.isTransactional()
            ? new AcidScan(store, warehouse.metastore().snapshot(table), table.isFullAcid())
            : null;
  }

  ListedFolders list(List<Partition> partitions) {
    Stream<List<Listing>> listings =
        partitions.size() == 1
            ? partitions.stream().map(this::list)
            : partitions.stream().gather(Gatherers.mapConcurrent(PARALLEL_LISTINGS, this::list));
    return new ListedFolders(
        mapping,
        logsBadRows,
        acid == null ? null : acid.view(),
        listings.flatMap(List::stream).toList());
  }

  List<FileGroup> groups(ListedFolders folders) {
    return folders.groups(this::format, memory, warehouse.session());
  }

  private FileFormat format(Layout layout) {
    return formats.computeIfAbsent(
        layout, _ -> Formats.of(layout, mapping.table(), store, warehouse.serDes()));
  }

  private List<Listing> list(Partition partition) {
    warehouse.session().checkCancelled();
    Folder folder = partition.folder();
    if (folder.location().isEmpty()) {
      throw new OspreyException(
          SqlState.INVALID_TABLE_DEFINITION,
          "Hive table \"%s\" has no location".formatted(mapping.table().qualifiedName()));
    }
    String location = FolderListing.qualify(store, folder.location());
    if (acid == null) {
      return List.of(
          new Listing(
              folder.layout(), partition.keyValues(), null, files(location, folder.layout())));
    }
    return acid.files(location).stream()
        .map(part -> new Listing(folder.layout(), partition.keyValues(), part, part.files()))
        .toList();
  }

  private List<DataFile> files(String location, Layout layout) {
    List<DataFile> files = FolderListing.files(store, FolderListing.entries(store, location));
    if (layout.inputFormat().equals(Formats.SYMLINKS)) {
      ManifestBounds bounds = new ManifestBounds(store, location);
      return files.stream().flatMap(manifest -> targets(manifest, bounds)).toList();
    }
    if (format(layout) instanceof InputFormatFiles custom && custom.listsFolders()) {
      return List.of(new DataFile(location, files.stream().mapToLong(DataFile::length).sum(), ""));
    }
    return files;
  }

  /// Each line of a symlink table's file names a data file or a folder of them.
  private Stream<DataFile> targets(DataFile manifest, ManifestBounds bounds) {
    return new String(FolderListing.contents(store, manifest, MAX_MANIFEST_BYTES), UTF_8)
        .lines()
        .filter(line -> !line.isBlank())
        .map(line -> bounds.resolve(FolderListing.qualify(store, line)))
        .map(target -> store.status(target).orElseThrow(() -> FileErrors.missing(target)))
        .flatMap(target -> FolderListing.files(store, List.of(target)).stream());
  }

  @Override
  public void close() {
    memory.close();
  }
}
