package osprey.connector.file.table;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import osprey.connector.file.format.FileFormat;
import osprey.connector.file.location.FileLister.Listed;
import osprey.connector.file.location.PartitionFolders.PartitionKey;
import osprey.connector.file.records.TypeGuess;
import osprey.functions.codec.FileOptions;
import osprey.spi.session.SessionContext;
import osprey.spi.type.Column;
import osprey.spi.value.Bytes;

/// The columns of tables that declare none. Inference may read many megabytes and every statement
/// needs its result, so that is kept for as long as the files stay the same.
final class InferredColumns {
  private static final int MAX_REMEMBERED_FILES = 10_000;

  private record Question(Object settings, List<Listed> files) {}

  private final Cache<Question, List<Column>> answers =
      Caffeine.newBuilder()
          .maximumWeight(MAX_REMEMBERED_FILES)
          .weigher(
              (Question question, List<Column> columns) -> question.files().size() + columns.size())
          .build();

  private InferredColumns() {}

  /// The files' own columns, then their folders' keys.
  ///
  /// @param settings equal only for formats that infer alike
  static List<Column> of(
      FileSet files, Object settings, FileFormat format, SessionContext session) {
    if (!session.isOn("osprey.cache")) {
      return infer(files, format, session);
    }
    return files
        .store()
        .environment()
        .shared(InferredColumns.class, _ -> new InferredColumns())
        .answers
        .get(new Question(settings, files.files()), _ -> infer(files, format, session));
  }

  private static List<Column> infer(FileSet files, FileFormat format, SessionContext session) {
    List<Column> columns =
        new ArrayList<>(
            format.inferColumns(
                files.files().stream().map(Listed::file).toList(), files.store(), session));
    Map<String, TypeGuess> guesses = new LinkedHashMap<>();
    for (PartitionKey key :
        files.files().stream().flatMap(listed -> listed.keys().stream()).distinct().toList()) {
      TypeGuess guess =
          guesses.computeIfAbsent(key.name(), _ -> new TypeGuess(FileOptions.DEFAULT, session));
      if (key.value() != null) {
        guess.add(Bytes.of(key.value()));
      }
    }
    guesses.forEach(
        (name, guess) -> {
          if (FileSet.position(name, columns).isEmpty()) {
            columns.add(new Column(name, guess.type()));
          }
        });
    return List.copyOf(columns);
  }
}
