package osprey.connector.iceberg.read;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.util.PartitionUtil;
import org.jspecify.annotations.Nullable;
import osprey.connector.file.io.Background;
import osprey.connector.file.io.ManifestBounds;
import osprey.connector.file.io.PortableStore;
import osprey.connector.file.io.Uris;
import osprey.connector.file.scan.EarlyReaders;
import osprey.connector.iceberg.metadata.TableFiles;
import osprey.connector.iceberg.metadata.TableVersion;
import osprey.connector.iceberg.schema.IcebergColumn;
import osprey.spi.connector.BatchReader;
import osprey.spi.connector.Environment;
import osprey.spi.connector.Fragment;
import osprey.spi.connector.PortableSource;
import osprey.spi.connector.Scan;
import osprey.spi.connector.Source;
import osprey.spi.memory.MemoryPool;
import osprey.spi.memory.Reservation;
import osprey.spi.session.SessionContext;

/// One pass over the live rows of some data files of a snapshot.
public final class SnapshotSource implements Source {
  /// @param file a position among the tasks
  /// @param ordinal its place among all the pieces
  private record Piece(int ordinal, int file, FileScanTask task, Fragment part)
      implements Fragment {
    @Override
    public long bytes() {
      return part.bytes();
    }
  }

  /// The pieces bring their own files, so another machine reads no manifest.
  private record Portable(
      PortableStore store,
      String folder,
      String metadataJson,
      List<IcebergColumn> columns,
      Scan scan)
      implements PortableSource {
    @Override
    public Source open(
        List<? extends Fragment> fragments, Environment environment, SessionContext session) {
      SortedMap<Integer, FileScanTask> tasks = new TreeMap<>();
      fragments.stream()
          .map(Piece.class::cast)
          .forEach(piece -> tasks.put(piece.file(), piece.task()));
      TableMetadata metadata = TableMetadataParser.fromJson(metadataJson);
      TableVersion table =
          new TableVersion(
              new TableFiles(new ManifestBounds(store.open(environment), folder)),
              metadata,
              null,
              metadata.schema());
      return new SnapshotSource(table, tasks, columns, scan, session);
    }
  }

  private record OpenFile(FileScanTask task, ContentFiles.Layout layout, Source source) {}

  private final SortedMap<Integer, OpenFile> files = new TreeMap<>();
  private final TableVersion table;
  private final List<IcebergColumn> columns;
  private final Scan scan;
  private final int prunedFiles;
  private final Reservation memory;
  private final EqualityDeletes equalityDeletes;
  private final MemoryPool pool;
  private @Nullable List<Piece> pieces;
  private volatile @Nullable EarlyReaders earlyReaders;

  /// @param tasks the data files that pruning has left
  public SnapshotSource(
      TableVersion table,
      List<FileScanTask> tasks,
      List<IcebergColumn> columns,
      Scan scan,
      SessionContext session) {
    this(table, numbered(tasks), columns, scan, session);
  }

  private SnapshotSource(
      TableVersion table,
      SortedMap<Integer, FileScanTask> tasks,
      List<IcebergColumn> columns,
      Scan scan,
      SessionContext session) {
    this.table = table;
    this.columns = columns;
    this.scan = scan;
    prunedFiles =
        Math.clamp(table.total("total-data-files").orElse(0) - tasks.size(), 0, Integer.MAX_VALUE);
    pool = table.files().store().environment().memory();
    memory = pool.reserve("the deletes of an Iceberg table");
    ContentFiles contents = new ContentFiles(table, session);
    PositionDeletes positionDeletes = new PositionDeletes(contents, memory, session);
    equalityDeletes = new EqualityDeletes(table.metadata(), columns, contents, memory, session);
    for (Map.Entry<Integer, FileScanTask> entry : tasks.entrySet()) {
      FileScanTask task = entry.getValue();
      session.checkCancelled();
      List<Integer> used =
          Stream.concat(scan.columns().stream(), equalityDeletes.addKeyColumns(task).stream())
              .toList();
      ContentFiles.Layout layout =
          contents.layout(
              task.file(),
              equalityDeletes.columns(),
              Set.copyOf(used),
              PartitionUtil.constantsMap(task));
      Scan ofFile =
          new Scan(
              used, scan.filters(), task.deletes().isEmpty() ? scan.limit() : OptionalLong.empty());
      files.put(
          entry.getKey(),
          new OpenFile(
              task,
              layout,
              contents.source(positionDeletes.applyTo(layout.group(), task), ofFile)));
    }
  }

  private static SortedMap<Integer, FileScanTask> numbered(List<FileScanTask> tasks) {
    SortedMap<Integer, FileScanTask> numbered = new TreeMap<>();
    tasks.forEach(task -> numbered.put(numbered.size(), task));
    return numbered;
  }

  @Override
  public synchronized List<? extends Fragment> fragments() {
    if (pieces == null) {
      List<OpenFile> inOrder = List.copyOf(files.values());
      boolean local =
          inOrder.stream()
              .flatMap(file -> file.layout().group().files().stream())
              .allMatch(file -> Uris.isLocal(file.uri()));
      List<List<? extends Fragment>> parts =
          Background.inspectAll(inOrder, local, file -> file.source().fragments());
      List<Piece> all = new ArrayList<>();
      for (int file = 0; file < files.size(); file++) {
        for (Fragment part : parts.get(file)) {
          all.add(new Piece(all.size(), file, inOrder.get(file).task(), part));
        }
      }
      earlyReaders =
          local ? null : new EarlyReaders(ordinal -> openPiece(all.get(ordinal)), all, pool);
      pieces = all;
    }
    return pieces;
  }

  @Override
  public Optional<PortableSource> portable() {
    TableFiles reach = table.files();
    boolean shared =
        files.values().stream()
            .flatMap(
                file ->
                    Stream.<ContentFile<?>>concat(
                        Stream.of(file.task().file()), file.task().deletes().stream()))
            .allMatch(content -> reach.isShared(content.location()));
    return shared
        ? Optional.of(
            new Portable(
                reach.store().portable(),
                reach.bounds().folder(),
                TableMetadataParser.toJson(table.metadata()),
                columns,
                scan))
        : Optional.empty();
  }

  @Override
  public List<String> hosts(Fragment fragment) {
    Piece piece = (Piece) fragment;
    return fileOf(piece).source().hosts(piece.part());
  }

  private OpenFile fileOf(Piece piece) {
    return requireNonNull(files.get(piece.file()));
  }

  @Override
  public int skippedFragments() {
    return prunedFiles
        + files.values().stream().mapToInt(file -> file.source().skippedFragments()).sum();
  }

  @Override
  public BatchReader open(Fragment fragment) {
    Piece piece = (Piece) fragment;
    EarlyReaders early = earlyReaders;
    return early == null ? openPiece(piece) : early.open(piece.ordinal());
  }

  private BatchReader openPiece(Piece piece) {
    OpenFile file = fileOf(piece);
    BatchReader reader = file.source().open(piece.part());
    try {
      return new ReshapingReader(
          equalityDeletes.applyTo(reader, file.task()),
          equalityDeletes.columns(),
          file.layout().reshapings());
    } catch (RuntimeException e) {
      reader.close();
      throw e;
    }
  }

  @Override
  public void close() {
    EarlyReaders early = earlyReaders;
    if (early != null) {
      early.close();
    }
    files.values().forEach(file -> file.source().close());
    memory.close();
  }
}
