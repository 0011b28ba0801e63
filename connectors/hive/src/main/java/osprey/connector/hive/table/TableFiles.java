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
import osprey.connector.file.scan.FileGroup;
import osprey.connector.hive.acid.AcidScan;
import osprey.connector.hive.declared.ColumnMapping;
import osprey.connector.hive.declared.ConvertedFiles;
import osprey.connector.hive.metastore.Folder;
import osprey.connector.hive.metastore.Layout;
import osprey.connector.hive.metastore.TableDefinition;
import osprey.connector.hive.partition.Partition;
import osprey.connector.hive.read.FolderListing;
import osprey.connector.hive.read.FormattedFiles;
import osprey.connector.hive.serde.InputFormatFiles;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.type.Column;

/// Lists the files of a table's partitions, as one snapshot sees them.
final class TableFiles implements AutoCloseable {
  private static final int PARALLEL_LISTINGS = 16;
  private static final int MAX_MANIFEST_BYTES = 64 << 20;

  private final Warehouse warehouse;
  private final FileStore store;
  private final ColumnMapping mapping;
  private final List<Column> fileColumns;
  private final List<Column> readColumns;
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
    fileColumns = mapping.fileColumns();
    readColumns = mapping.readColumns();
    acid =
        table.isTransactional()
            ? new AcidScan(store, warehouse.metastore().snapshot(table), table.isFullAcid())
            : null;
  }

  List<FileGroup> of(List<Partition> partitions) {
    Stream<List<FileGroup>> groups =
        partitions.size() == 1
            ? partitions.stream().map(this::groups)
            : partitions.stream().gather(Gatherers.mapConcurrent(PARALLEL_LISTINGS, this::groups));
    return groups.flatMap(List::stream).toList();
  }

  private List<FileGroup> groups(Partition partition) {
    warehouse.session().checkCancelled();
    List<FileGroup.Origin> origins = mapping.origins(partition.keyValues(), warehouse.session());
    return list(partition.folder()).stream()
        .map(
            set ->
                new FileGroup(
                    readColumns.equals(fileColumns)
                        ? set.format()
                        : new ConvertedFiles(set.format(), readColumns, logsBadRows),
                    set.files(),
                    fileColumns,
                    origins))
        .toList();
  }

  private List<FormattedFiles> list(Folder folder) {
    if (folder.location().isEmpty()) {
      throw new OspreyException(
          SqlState.INVALID_TABLE_DEFINITION,
          "Hive table \"%s\" has no location".formatted(mapping.table().qualifiedName()));
    }
    FileFormat format =
        formats.computeIfAbsent(
            folder.layout(), layout -> Formats.of(layout, mapping.table(), warehouse));
    String location = FolderListing.qualify(store, folder.location());
    if (acid != null) {
      return acid.files(location, format);
    }
    List<DataFile> files = FolderListing.files(store, FolderListing.entries(store, location));
    if (folder.layout().inputFormat().equals(Formats.SYMLINKS)) {
      return List.of(new FormattedFiles(format, files.stream().flatMap(this::targets).toList()));
    }
    if (format instanceof InputFormatFiles custom && custom.listsFolders()) {
      return List.of(
          new FormattedFiles(
              format,
              List.of(
                  new DataFile(location, files.stream().mapToLong(DataFile::length).sum(), ""))));
    }
    return List.of(new FormattedFiles(format, files));
  }

  /// Each line of a symlink table's file names a data file or a folder of them.
  private Stream<DataFile> targets(DataFile manifest) {
    return new String(FolderListing.contents(store, manifest, MAX_MANIFEST_BYTES), UTF_8)
        .lines()
        .filter(line -> !line.isBlank())
        .map(line -> FolderListing.qualify(store, line))
        .map(target -> store.status(target).orElseThrow(() -> FileErrors.missing(target)))
        .flatMap(target -> FolderListing.files(store, List.of(target)).stream());
  }

  @Override
  public void close() {
    if (acid != null) {
      acid.close();
    }
  }
}
