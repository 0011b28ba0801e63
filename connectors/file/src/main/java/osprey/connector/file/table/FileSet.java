package osprey.connector.file.table;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import osprey.connector.file.format.FileFormat;
import osprey.connector.file.io.DataFile;
import osprey.connector.file.io.FileStore;
import osprey.connector.file.io.Uris;
import osprey.connector.file.location.FileLister;
import osprey.connector.file.location.FileLister.Listed;
import osprey.connector.file.location.PartitionFolders;
import osprey.connector.file.location.PartitionFolders.PartitionKey;
import osprey.connector.file.scan.FileGroup;
import osprey.connector.file.scan.FileGroup.Origin;
import osprey.connector.file.write.Publisher;
import osprey.functions.codec.Codecs;
import osprey.functions.codec.FileOptions;
import osprey.spi.connector.StagedWrite;
import osprey.spi.connector.UncommittedFiles;
import osprey.spi.error.OspreyException;
import osprey.spi.session.SessionContext;
import osprey.spi.type.Column;

/// A table's files at one moment, and the columns that their folders' names supply.
///
/// @param missing the locations that name nothing
/// @param statementStart of the statement that listed them
record FileSet(FileStore store, List<Listed> files, List<String> missing, long statementStart) {
  /// Files whose folders give the same values.
  ///
  /// @param values boxed, by position in the table
  record Partition(Map<Integer, @Nullable Object> values, List<DataFile> files) {
    FileGroup group(List<Column> columns, Function<List<Column>, FileFormat> formats) {
      List<Column> stored = new ArrayList<>();
      List<Origin> origins = new ArrayList<>();
      for (Column column : columns) {
        if (values.containsKey(origins.size())) {
          origins.add(new FileGroup.Constant(column.type(), values.get(origins.size())));
        } else {
          origins.add(new FileGroup.Stored(stored.size()));
          stored.add(column);
        }
      }
      return new FileGroup(formats.apply(stored), files, stored, origins);
    }
  }

  /// Lists the locations, with what the session's transaction has written to them.
  static FileSet list(FileStore store, List<String> uris, SessionContext session) {
    List<String> missing = new ArrayList<>();
    List<Listed> files = new ArrayList<>();
    for (String uri : uris) {
      Optional<List<Listed>> listed =
          Publisher.of(store.environment())
              .consistently(() -> FileLister.list(store, uri, session));
      listed.ifPresentOrElse(files::addAll, () -> missing.add(uri));
      String folder = Uris.child(uri, "");
      for (StagedWrite.StagedFile staged : session.service(UncommittedFiles.class).files()) {
        if (staged.finalUri().startsWith(folder)) {
          files.add(
              new Listed(
                  store.file(staged.stagedUri()),
                  PartitionFolders.keys(staged.finalUri().substring(folder.length()))));
        }
      }
    }
    return new FileSet(
        store,
        files.stream().filter(listed -> listed.file().length() > 0).toList(),
        missing,
        session.statementStart());
  }

  List<Partition> partitions(List<Column> columns, SessionContext session) {
    Map<List<PartitionKey>, List<DataFile>> byKeys = new LinkedHashMap<>();
    files.forEach(
        listed -> byKeys.computeIfAbsent(listed.keys(), _ -> new ArrayList<>()).add(listed.file()));
    List<Partition> partitions = new ArrayList<>();
    byKeys.forEach(
        (keys, members) -> {
          Map<Integer, @Nullable Object> values = new HashMap<>();
          for (PartitionKey key : keys) {
            position(key.name(), columns)
                .ifPresent(
                    column ->
                        values.put(
                            column, parse(key, columns.get(column), members.getFirst(), session)));
          }
          partitions.add(new Partition(values, members));
        });
    return partitions;
  }

  /// The column that a key names.
  static OptionalInt position(String key, List<Column> columns) {
    OptionalInt exact =
        IntStream.range(0, columns.size())
            .filter(column -> columns.get(column).name().equals(key))
            .findFirst();
    return exact.isPresent()
        ? exact
        : IntStream.range(0, columns.size())
            .filter(column -> columns.get(column).name().equalsIgnoreCase(key))
            .findFirst();
  }

  private static @Nullable Object parse(
      PartitionKey key, Column column, DataFile file, SessionContext session) {
    try {
      return key.value() == null
          ? null
          : Codecs.forFile(column.type(), session, FileOptions.DEFAULT).parse(key.value());
    } catch (OspreyException e) {
      throw e.withContext(
          "folder \"%s\", column %s".formatted(Uris.parent(file.uri()), column.name()));
    }
  }
}
