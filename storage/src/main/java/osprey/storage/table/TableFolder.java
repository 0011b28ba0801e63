package osprey.storage.table;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import osprey.catalog.definition.Segment;
import osprey.catalog.store.Snapshot;
import osprey.connector.file.format.FileFormat;
import osprey.connector.file.io.DataFile;
import osprey.connector.file.io.FileStore;
import osprey.connector.file.io.Servers;
import osprey.connector.file.io.Uris;
import osprey.connector.file.parquet.ParquetFormat;
import osprey.connector.file.scan.FileGroup;
import osprey.spi.connector.Environment;

/// The folder of ordinary tables' files. A file that no table has any more stays until the
/// statements that may be reading it have ended.
public final class TableFolder {
  private static final Logger LOG = LoggerFactory.getLogger(TableFolder.class);

  static final FileFormat FORMAT = ParquetFormat.lossless();

  /// @param lastReader the ticket of the last statement that may see the file
  private record Retired(String name, long lastReader) {}

  private final Path folder;
  private final FileStore store;
  private final NavigableSet<Long> readers = new TreeSet<>();
  private final Deque<Retired> retired = new ArrayDeque<>();
  private long lastTicket;

  /// Removes the files that the snapshot does not have, which a crash has left.
  public TableFolder(Path folder, Environment environment, Snapshot snapshot) throws IOException {
    this.folder = Files.createDirectories(folder);
    store = Servers.of(environment).dataDirectory();
    Set<String> live =
        snapshot.entries().stream()
            .flatMap(entry -> filesAmong(snapshot.segments(entry.oid()).values()))
            .map(Segment.File::name)
            .collect(Collectors.toSet());
    try (Stream<Path> files = Files.list(folder)) {
      files
          .map(file -> file.getFileName().toString())
          .filter(name -> !live.contains(name))
          .forEach(this::delete);
    }
  }

  static Stream<Segment.File> filesAmong(Collection<Segment> segments) {
    return segments.stream().filter(Segment.File.class::isInstance).map(Segment.File.class::cast);
  }

  /// Keeps the files of the snapshots that are taken from now on, until the result is run.
  public synchronized Runnable pin() {
    long ticket = ++lastTicket;
    readers.add(ticket);
    return () -> unpin(ticket);
  }

  /// Removes files that no later snapshot has, once no earlier one is pinned.
  public void retire(Collection<String> names) {
    synchronized (this) {
      names.forEach(name -> retired.addLast(new Retired(name, lastTicket)));
    }
    takeUnread().forEach(this::delete);
  }

  FileStore store() {
    return store;
  }

  String uri(String name) {
    return Uris.of(folder.resolve(name));
  }

  /// A name is never used twice, so the files need no versions.
  List<FileGroup> group(Stream<Segment.File> segments, Layout layout) {
    List<DataFile> files =
        segments.map(file -> new DataFile(uri(file.name()), file.bytes(), "")).toList();
    return List.of(FileGroup.of(FORMAT, files, layout.fileColumns()));
  }

  void delete(String name) {
    try {
      Files.deleteIfExists(folder.resolve(name));
    } catch (IOException e) {
      LOG.warn("An unused table file stays until the next start: {}", e.toString());
    }
  }

  private void unpin(long ticket) {
    synchronized (this) {
      readers.remove(ticket);
    }
    takeUnread().forEach(this::delete);
  }

  private synchronized List<String> takeUnread() {
    List<String> unread = new ArrayList<>();
    while (!retired.isEmpty() && readers.floor(retired.getFirst().lastReader()) == null) {
      unread.add(retired.removeFirst().name());
    }
    return unread;
  }
}
