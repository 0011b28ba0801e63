package osprey.connector.file.scan;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import osprey.connector.file.format.BadRows;
import osprey.connector.file.format.FileScan;
import osprey.connector.file.format.ReadRequest;
import osprey.connector.file.io.Background;
import osprey.connector.file.io.DataFile;
import osprey.connector.file.io.FileStore;
import osprey.connector.file.io.PortableStore;
import osprey.connector.file.io.Uris;
import osprey.spi.connector.BatchReader;
import osprey.spi.connector.Environment;
import osprey.spi.connector.ExternalDefinition;
import osprey.spi.connector.Fragment;
import osprey.spi.connector.PortableSource;
import osprey.spi.connector.Scan;
import osprey.spi.connector.Source;
import osprey.spi.connector.Survey;
import osprey.spi.error.OspreyException;
import osprey.spi.memory.MemoryPool;
import osprey.spi.memory.Reservation;
import osprey.spi.session.SessionContext;
import osprey.spi.vector.ConstantVector;
import osprey.spi.vector.Selection;
import osprey.spi.vector.Vector;

/// One pass over lists of files. Filters are inexact. Which bad row fails the statement, and which
/// are rejected, does not depend on how the workers share the fragments.
public final class FileSource implements Source {
  /// @param ordinal its place in the table's order
  /// @param bytes an even share of its file
  /// @param middle about where it lies in the file
  private record FileFragment(
      int ordinal, int group, DataFile file, Fragment part, long bytes, long middle)
      implements Fragment {}

  private record Portable(
      PortableStore store,
      PortableGroups groups,
      Scan scan,
      ExternalDefinition.@Nullable RejectLimit rejectLimit)
      implements PortableSource {
    @Override
    public Source open(
        List<? extends Fragment> fragments, Environment environment, SessionContext session) {
      Reservation memory = environment.memory().reserve("the deleted rows of a table");
      FileStore files = store.open(environment);
      FileSource source =
          new FileSource(
              files,
              groups.open(files, memory, session),
              0,
              scan,
              session,
              null,
              rejectLimit == null ? null : new RejectJournal(rejectLimit));
      source.held = memory;
      source.take(fragments.stream().map(FileFragment.class::cast).toList());
      return source;
    }
  }

  private record FileKey(int group, DataFile file) {}

  private final List<FileGroup> groups;
  private final List<ReadRequest> requests;
  private final Scan scan;
  private final MemoryPool memory;
  private final SessionContext session;
  private final @Nullable Rejects rejects;
  private final FileStore store;
  private final @Nullable ExternalDefinition definition;
  private final Map<FileKey, FileScan> fileScans = new ConcurrentHashMap<>();
  private final Set<Integer> finished = ConcurrentHashMap.newKeySet();
  private @Nullable List<FileFragment> fragments;
  private volatile @Nullable EarlyReaders earlyReaders;
  private int skipped;
  private int firstOrdinal;
  private @Nullable PortableGroups portableGroups;
  private @Nullable Reservation held;

  /// @param skippedPartitions how many the caller left out of `groups`
  public FileSource(
      FileStore store,
      List<FileGroup> groups,
      int skippedPartitions,
      Scan scan,
      SessionContext session) {
    this(store, groups, skippedPartitions, scan, session, null);
  }

  /// @param definition gives the reject limit, if it has one
  public FileSource(
      FileStore store,
      List<FileGroup> groups,
      int skippedPartitions,
      Scan scan,
      SessionContext session,
      @Nullable ExternalDefinition definition) {
    this(
        store,
        groups,
        skippedPartitions,
        scan,
        session,
        definition,
        definition == null || definition.rejectLimit() == null
            ? null
            : new RejectLedger(definition, store.actsForRole(), session));
  }

  private FileSource(
      FileStore store,
      List<FileGroup> groups,
      int skippedPartitions,
      Scan scan,
      SessionContext session,
      @Nullable ExternalDefinition definition,
      @Nullable Rejects rejects) {
    this.store = store;
    this.definition = definition;
    this.rejects = rejects;
    // Skipped rows would go unchecked, and so be rejected by some queries and not by others.
    this.scan = rejects == null ? scan : new Scan(scan.columns(), List.of(), OptionalLong.empty());
    this.groups = groups;
    this.memory = store.environment().memory();
    this.requests = groups.stream().map(group -> group.request(store, this.scan, session)).toList();
    this.skipped = skippedPartitions;
    this.session = session;
  }

  @Override
  public List<? extends Fragment> fragments() {
    return listed();
  }

  @Override
  public synchronized int skippedFragments() {
    listed();
    return skipped;
  }

  @Override
  public BatchReader open(Fragment fragment) {
    FileFragment wanted = (FileFragment) fragment;
    EarlyReaders early = earlyReaders;
    return early == null ? new FragmentReader(wanted) : early.open(wanted.ordinal() - firstOrdinal);
  }

  @Override
  public void finish() {
    if (rejects instanceof RejectLedger ledger) {
      ledger.finish();
    }
  }

  @Override
  public void close() {
    EarlyReaders early = earlyReaders;
    if (early != null) {
      early.close();
    }
    if (held != null) {
      held.close();
    }
  }

  /// @param column a position in the table
  Optional<FileScan.Extremes> extremes(Fragment fragment, int column) {
    FileFragment piece = (FileFragment) fragment;
    return groups.get(piece.group()).origins().get(column) instanceof FileGroup.Stored(int position)
        ? fileScan(piece.group(), piece.file()).extremes(piece.part(), position)
        : Optional.empty();
  }

  /// Lets other machines read it, if they can reach all its files.
  public FileSource portableAs(PortableGroups recipe) {
    portableGroups = recipe;
    return this;
  }

  @Override
  public Optional<PortableSource> portable() {
    boolean shared =
        groups.stream()
            .flatMap(group -> group.files().stream())
            .allMatch(file -> store.isShared(file.uri()));
    return portableGroups == null || !shared
        ? Optional.empty()
        : Optional.of(
            new Portable(
                store.portable(),
                portableGroups,
                scan,
                definition == null ? null : definition.rejectLimit()));
  }

  @Override
  public List<String> hosts(Fragment fragment) {
    FileFragment piece = (FileFragment) fragment;
    return Uris.isLocal(piece.file().uri()) ? List.of() : store.hosts(piece.file(), piece.middle());
  }

  @Override
  public Optional<Survey> survey() {
    return Optional.of(new FileSurveys());
  }

  @Override
  public Optional<Serializable> findings() {
    return rejects instanceof RejectJournal journal ? Optional.of(journal) : Optional.empty();
  }

  @Override
  public void absorb(Serializable findings) {
    ((RejectJournal) findings).replay(requireNonNull(rejects));
  }

  private synchronized List<FileFragment> listed() {
    if (fragments == null) {
      List<FileKey> files = new ArrayList<>();
      for (int group = 0; group < groups.size(); group++) {
        for (DataFile file : groups.get(group).files()) {
          if (file.length() > 0) {
            files.add(new FileKey(group, file));
          }
        }
      }
      boolean local = files.stream().allMatch(key -> Uris.isLocal(key.file().uri()));
      take(number(files, Background.inspectAll(files, local, this::parts)));
    }
    return requireNonNull(fragments);
  }

  /// Settles the fragments that it will be asked for, whose ordinals are consecutive.
  private synchronized void take(List<FileFragment> run) {
    fragments = run;
    firstOrdinal = run.isEmpty() ? 0 : run.getFirst().ordinal();
    if (rejects == null
        && !run.stream().allMatch(fragment -> Uris.isLocal(fragment.file().uri()))) {
      earlyReaders = new EarlyReaders(place -> new FragmentReader(run.get(place)), run, memory);
    }
  }

  private List<? extends Fragment> parts(FileKey key) {
    session.checkCancelled();
    return fileScan(key.group(), key.file()).fragments();
  }

  private List<FileFragment> number(List<FileKey> files, List<List<? extends Fragment>> parts) {
    List<FileFragment> all = new ArrayList<>();
    for (int index = 0; index < files.size(); index++) {
      FileKey key = files.get(index);
      List<? extends Fragment> own = parts.get(index);
      int passedOver = fileScan(key.group(), key.file()).skippedFragments();
      for (int i = 0; i < own.size(); i++) {
        long bytes = (key.file().length() + i) / (own.size() + passedOver);
        long middle = (long) ((i + 0.5) / own.size() * key.file().length());
        all.add(new FileFragment(all.size(), key.group(), key.file(), own.get(i), bytes, middle));
      }
      skipped += passedOver;
    }
    return all;
  }

  /// It reads outside the map's lock, which other files would have to wait for.
  private FileScan fileScan(int group, DataFile file) {
    FileKey key = new FileKey(group, file);
    FileScan known = fileScans.get(key);
    if (known != null) {
      return known;
    }
    FileScan made = groups.get(group).format().scan(file, requests.get(group));
    return fileScans.computeIfAbsent(key, _ -> made);
  }

  /// Another worker may be about to meet an earlier bad row, so this reads their fragments first.
  private OspreyException earliest(OspreyException error, int ordinal) {
    if (rejects == null && error.state().isDataException()) {
      for (FileFragment fragment : listed().stream().limit(ordinal - firstOrdinal).toList()) {
        if (!finished.contains(fragment.ordinal())) {
          drain(fragment);
        }
      }
    }
    return error;
  }

  private void drain(FileFragment fragment) {
    try (BatchReader reader =
        fileScan(fragment.group(), fragment.file()).open(fragment.part(), BadRows.FAIL)) {
      for (int rows = reader.advance(); rows > 0; rows = reader.advance()) {
        session.checkCancelled();
        for (int column : requests.get(fragment.group()).scan().columns()) {
          reader.read(column, Selection.all(rows));
        }
      }
    }
  }

  /// Asks each fragment's own file.
  private final class FileSurveys implements Survey {
    @Override
    public boolean dependsOnEarlier(Fragment fragment) {
      FileFragment piece = (FileFragment) fragment;
      return of(piece).filter(survey -> survey.dependsOnEarlier(piece.part())).isPresent();
    }

    @Override
    public Serializable summarize(Fragment fragment) {
      FileFragment piece = (FileFragment) fragment;
      session.checkCancelled();
      return of(piece).orElseThrow().summarize(piece.part());
    }

    @Override
    public Fragment situate(Fragment fragment, List<Serializable> earlier) {
      FileFragment piece = (FileFragment) fragment;
      Fragment part = of(piece).orElseThrow().situate(piece.part(), earlier);
      return new FileFragment(
          piece.ordinal(), piece.group(), piece.file(), part, piece.bytes(), piece.middle());
    }

    private Optional<Survey> of(FileFragment piece) {
      return fileScan(piece.group(), piece.file()).survey();
    }
  }

  private final class FragmentReader implements BatchReader {
    private final int ordinal;
    private final List<FileGroup.Origin> origins;
    private final @Nullable Vector[] constants;
    private final Rejects.@Nullable Tally account;
    private final BatchReader reader;

    FragmentReader(FileFragment fragment) {
      ordinal = fragment.ordinal();
      origins = groups.get(fragment.group()).origins();
      constants = new Vector[origins.size()];
      account = rejects == null ? null : rejects.open(ordinal, fragment.file().uri());
      reader =
          fileScan(fragment.group(), fragment.file())
              .open(fragment.part(), account == null ? BadRows.FAIL : account);
    }

    @Override
    public int advance() {
      int rows;
      try {
        rows = reader.advance();
      } catch (OspreyException e) {
        throw earliest(e, ordinal);
      }
      if (rows == 0) {
        finished.add(ordinal);
      }
      return account == null ? rows : account.passed(rows);
    }

    @Override
    public Vector read(int column, Selection rows) {
      return switch (origins.get(column)) {
        case FileGroup.Stored(int position) -> {
          try {
            yield reader.read(position, rows);
          } catch (OspreyException e) {
            throw earliest(e, ordinal);
          }
        }
        case FileGroup.Constant constant -> {
          if (constants[column] == null) {
            constants[column] = ConstantVector.of(constant.type(), constant.value());
          }
          yield requireNonNull(constants[column]);
        }
      };
    }

    @Override
    public void close() {
      reader.close();
    }
  }
}
