package osprey.connector.file.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import osprey.connector.file.format.FileFormat;
import osprey.connector.file.format.Options;
import osprey.connector.file.io.AccessKeys;
import osprey.connector.file.io.DataFile;
import osprey.connector.file.io.FileErrors;
import osprey.connector.file.io.FileInput;
import osprey.connector.file.io.FileStore;
import osprey.connector.file.io.FolderEntry;
import osprey.connector.file.io.Servers;
import osprey.connector.file.io.Uris;
import osprey.connector.file.location.FileLister;
import osprey.connector.file.location.Locations;
import osprey.connector.file.location.Profile;
import osprey.connector.file.scan.ExtremesSource;
import osprey.connector.file.scan.FileGroup;
import osprey.connector.file.scan.FileSource;
import osprey.connector.file.scan.FileStatistics;
import osprey.connector.file.table.FileSet.Partition;
import osprey.connector.file.write.Destination;
import osprey.connector.file.write.FileWrite;
import osprey.functions.text.Encodings;
import osprey.spi.connector.Aggregates;
import osprey.spi.connector.Environment;
import osprey.spi.connector.ExternalDefinition;
import osprey.spi.connector.Filter;
import osprey.spi.connector.Pushdown;
import osprey.spi.connector.Scan;
import osprey.spi.connector.ScanContext;
import osprey.spi.connector.Source;
import osprey.spi.connector.StagedWrite;
import osprey.spi.connector.Statistics;
import osprey.spi.connector.Table;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.session.SessionContext;
import osprey.spi.type.Column;
import osprey.spi.type.Storage;
import osprey.spi.value.Bytes;

/// An external table over files, which are listed afresh for each statement.
public final class FileTable implements Table {
  /// Options of PXF's own machinery, which old DDL carries.
  private static final String[] OBSOLETE = {
    "thread_safe",
    "stats_max_fragments",
    "stats_sample_ratio",
    "disable_ppd",
    "ppd",
    "error_log_persistent",
    "server"
  };

  private static final int MAX_SCHEMA_BYTES = 16 << 20;

  private final Environment environment;
  private final ExternalDefinition definition;
  private final Locations locations;
  private final SessionContext planningSession;
  private final Map<String, String> optionValues;
  private final @Nullable AccessKeys accessKeys;
  private final boolean writable;
  private final boolean mayBeMissing;
  private final List<Column> columns;
  private final List<Integer> partitionBy;
  private final Map<List<Column>, FileFormat> formats = new ConcurrentHashMap<>();
  private final Map<String, Bytes> otherFiles = new ConcurrentHashMap<>();
  private @Nullable List<Partition> plannedPartitions;

  /// Planning and all the scans of one statement see the same files.
  private @Nullable FileSet listing;

  /// Checks the options, and infers the columns if the definition has none.
  public FileTable(
      Environment environment,
      ExternalDefinition definition,
      Locations locations,
      SessionContext session) {
    this.environment = environment;
    this.definition = definition;
    this.locations = locations;
    this.planningSession = session;
    this.optionValues = mergeOptions(definition, locations);
    Options options = new Options(optionValues);
    options.ignore(OBSOLETE);
    this.accessKeys = locations.accessKeys(options).orElse(null);
    this.writable = definition.writable() || definition.foreign();
    this.mayBeMissing = options.flag("ignore_missing_path", definition.writable());
    if (definition.writable()
        && (definition.rejectLimit() != null || definition.columns().isEmpty())) {
      throw new OspreyException(
          SqlState.SYNTAX_ERROR, "a writable table needs a column list and takes no reject limit");
    }
    this.partitionBy = writable ? partitionBy(options, definition.columns()) : List.of();
    FileFormat format = format(options, definition.columns(), definition.writable());
    options.rejectUnknown();
    formats.put(definition.columns(), format);
    this.columns = definition.columns().isEmpty() ? infer(format, session) : definition.columns();
  }

  /// FORMAT's options beat the OPTIONS clause's, which beat the URI's.
  private static Map<String, String> mergeOptions(
      ExternalDefinition definition, Locations locations) {
    Map<String, String> values =
        new LinkedHashMap<>(locations.pxf() == null ? Map.of() : locations.pxf().options());
    values.putAll(definition.options());
    values.putAll(definition.formatOptions());
    // Dumped DDL names the default encoding for every format, also for those that have no other.
    if (definition.encoding() != null
        && !Encodings.charset(definition.encoding()).equals(Optional.of(UTF_8))) {
      values.put("encoding", definition.encoding());
    }
    // OushuDB's name for the codec of an ORC table.
    Optional.ofNullable(values.remove("compresstype"))
        .ifPresent(codec -> values.put("compression_codec", codec));
    return values;
  }

  private static List<Integer> partitionBy(Options options, List<Column> columns) {
    List<Integer> keys = options.columns("partition_by", columns).stream().distinct().toList();
    if (!keys.isEmpty() && keys.size() == columns.size()) {
      throw new OspreyException(
          SqlState.INVALID_TABLE_DEFINITION, "PARTITION_BY must leave a column for the files");
    }
    return keys;
  }

  private List<Column> infer(FileFormat format, SessionContext session) {
    FileSet files = list(session);
    List<Column> inferred =
        files.files().isEmpty()
            ? List.of()
            : InferredColumns.of(
                files, List.of(definition.format(), locations, optionValues), format, session);
    if (inferred.isEmpty()) {
      throw new OspreyException(
              SqlState.INVALID_TABLE_DEFINITION,
              "cannot infer columns: \"%s\" holds no data"
                  .formatted(locations.resolve(files.store()).getFirst()))
          .withHint("Declare the columns.");
    }
    return inferred;
  }

  @Override
  public List<Column> columns() {
    return columns;
  }

  @Override
  public List<Integer> partitionColumns() {
    List<Partition> partitions = plannedPartitions();
    return IntStream.range(0, columns.size())
        .boxed()
        .filter(
            column ->
                !partitions.isEmpty()
                    && partitions.stream()
                        .allMatch(partition -> partition.values().containsKey(column)))
        .toList();
  }

  @Override
  public Statistics statistics(SessionContext session) {
    try {
      return FileStatistics.of(
          store(session), plannedPartitions().stream().map(this::group).toList(), session);
    } catch (OspreyException _) {
      // A file that cannot be read fails the scan that needs it, if one does.
      session.checkCancelled();
      return Statistics.UNKNOWN;
    }
  }

  @Override
  public Pushdown pushdown(Filter filter) {
    return definition.rejectLimit() == null && readFormat(columns).usesFilters()
        ? Pushdown.INEXACT
        : Pushdown.UNSUPPORTED;
  }

  /// A sample of the footers must have the bounds, since such a scan is never spread over a
  /// cluster.
  @Override
  public boolean computes(Aggregates aggregates) {
    List<Integer> wanted = ExtremesSource.columnsOf(aggregates);
    if (wanted.isEmpty()
        || definition.rejectLimit() != null
        || !readFormat(columns).usesFilters()) {
      return false;
    }
    Statistics sampled = statistics(planningSession);
    return wanted.stream()
        .allMatch(
            column ->
                Set.of(Storage.LONG, Storage.NUMERIC).contains(columns.get(column).type().storage())
                    && !partitionColumns().contains(column)
                    && sampled.columns().containsKey(column)
                    && sampled.columns().get(column).min() != null);
  }

  @Override
  public Source scan(Scan scan, ScanContext context) {
    Aggregates aggregates = scan.aggregates();
    return aggregates == null
        ? rows(scan, context)
        : new ExtremesSource(rows(ExtremesSource.rowsFor(aggregates), context), aggregates);
  }

  private FileSource rows(Scan scan, ScanContext context) {
    SessionContext session = context.session();
    FileSet files = list(session);
    List<Integer> keys = partitionColumns();
    List<Partition> all = files.partitions(columns, session);
    List<Partition> wanted =
        all.stream().filter(partition -> isWanted(partition, keys, context)).toList();
    List<FileGroup> groups = wanted.stream().map(this::group).toList();
    return new FileSource(
            files.store(), groups, all.size() - groups.size(), scan, session, definition)
        .portableAs(
            new PortablePartitions(
                portableFormat(optionValues),
                columns,
                definition.columns().isEmpty(),
                definition.writable(),
                wanted.stream().map(Partition::values).toList()));
  }

  @Override
  public boolean isPortable() {
    FileStore store = store(planningSession);
    return locations.resolve(store).stream().allMatch(store::isShared);
  }

  @Override
  public StagedWrite write(SessionContext session) {
    return write(session, false);
  }

  /// @param asFile whether a location that looks like a file's name means that one file
  StagedWrite write(SessionContext session, boolean asFile) {
    if (!writable) {
      throw new OspreyException(
              SqlState.WRONG_OBJECT_TYPE,
              "cannot change a readable external table \"%s\"".formatted(definition.name()))
          .withHint("Declare it with CREATE WRITABLE EXTERNAL TABLE.");
    }
    FileStore store = store(session);
    String uri = locations.resolve(store).getFirst();
    Optional<FolderEntry> existing = store.status(uri);
    if (existing.isEmpty() && FileLister.isGlob(uri)) {
      throw new OspreyException(
          SqlState.WRONG_OBJECT_TYPE, "cannot write to the glob \"%s\"".formatted(uri));
    }
    boolean namesFile =
        existing.map(entry -> entry.file() != null).orElse(Uris.name(uri).contains("."));
    Destination destination =
        !partitionBy.isEmpty()
            ? new Destination.Partitions(uri, partitionBy)
            : asFile && namesFile ? new Destination.OneFile(uri) : new Destination.Folder(uri);
    Map<String, String> values = new HashMap<>(optionValues);
    values.keySet().removeAll(List.of("force_not_null", "force_null", "fill_missing_fields"));
    List<Column> stored =
        IntStream.range(0, columns.size())
            .filter(column -> !partitionBy.contains(column))
            .mapToObj(columns::get)
            .toList();
    FileWrite write =
        new FileWrite(
            store, destination, format(new Options(values), stored, true), columns, session);
    PortableFormat portable = portableFormat(values);
    return write.portableAs(elsewhere -> portable.open(stored, true, elsewhere));
  }

  private static boolean isWanted(Partition partition, List<Integer> keys, ScanContext context) {
    List<@Nullable Object> values = new ArrayList<>();
    keys.forEach(key -> values.add(partition.values().get(key)));
    return keys.isEmpty()
        || !partition.values().keySet().containsAll(keys)
        || context.wantsPartition(values);
  }

  private synchronized List<Partition> plannedPartitions() {
    if (plannedPartitions == null) {
      plannedPartitions = listing(planningSession).partitions(columns, planningSession);
    }
    return plannedPartitions;
  }

  private FileGroup group(Partition partition) {
    return partition.group(columns, this::readFormat);
  }

  private FileFormat readFormat(List<Column> stored) {
    return formats.computeIfAbsent(
        definition.columns().isEmpty() ? List.of() : stored,
        declared -> format(new Options(optionValues), declared, definition.writable()));
  }

  private FileFormat format(Options options, List<Column> stored, boolean writing) {
    return new Formats(definition.format(), profile(), environment, this::readOtherFile)
        .of(options, stored, writing);
  }

  private PortableFormat portableFormat(Map<String, String> options) {
    return new PortableFormat(definition.format(), profile(), options, otherFiles);
  }

  private @Nullable Profile profile() {
    return locations.pxf() == null ? null : locations.pxf().profile();
  }

  private Bytes readOtherFile(String path) {
    FileStore store = store(planningSession);
    DataFile file = store.file(locations.resolveOther(path, store));
    byte[] head = new byte[(int) Math.min(file.length(), MAX_SCHEMA_BYTES)];
    try (FileInput input = store.open(file)) {
      input.readFully(0, head, 0, head.length);
    }
    otherFiles.put(path, Bytes.of(head));
    return Bytes.of(head);
  }

  private FileSet list(SessionContext session) {
    FileSet files = listing(session);
    if (!mayBeMissing && !files.missing().isEmpty()) {
      throw FileErrors.missing(files.missing().getFirst());
    }
    return files;
  }

  private synchronized FileSet listing(SessionContext session) {
    if (listing == null || listing.statementStart() != session.statementStart()) {
      FileStore store = store(session);
      listing = FileSet.list(store, locations.resolve(store), session);
    }
    return listing;
  }

  private FileStore store(SessionContext session) {
    return Servers.of(environment)
        .store(locations.server(), session.sessionUser(), accessKeys)
        .cancelledWith(session);
  }
}
