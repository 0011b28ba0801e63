package osprey.tests.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import osprey.tests.harness.Sql;
import osprey.tests.harness.SqlFailure;
import osprey.tests.harness.TestServer;

/// A session on the shared server, with a folder of its own. In its SQL, `{dir}` is the folder as a
/// `pxf://` path and `{uri}` is its `file://` URI.
final class Folder implements AutoCloseable {
  private final Sql sql = TestServer.shared().sql();
  private final Path root = TestServer.shared().files().resolve(sql.schema());
  private int tables;

  Sql sql() {
    return sql;
  }

  Path path(String name) {
    return root.resolve(name);
  }

  Folder put(String name, String text) {
    return put(name, text.getBytes(UTF_8));
  }

  Folder put(String name, byte[] contents) {
    try {
      Files.createDirectories(path(name).getParent());
      Files.write(path(name), contents);
      return this;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /// All the files below a folder, hidden ones too, by their relative names.
  List<String> files(String folder) {
    try (Stream<Path> paths =
        Files.exists(path(folder)) ? Files.walk(path(folder)) : Stream.empty()) {
      return paths
          .filter(Files::isRegularFile)
          .map(file -> path(folder).relativize(file).toString())
          .sorted()
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /// The bytes of the only file in a folder.
  byte[] onlyFile(String folder) throws IOException {
    assertThat(files(folder)).hasSize(1);
    return Files.readAllBytes(path(folder).resolve(files(folder).getFirst()));
  }

  void run(String statements) {
    sql.run(fill(statements));
  }

  List<String> rows(String query) {
    return sql.rows(fill(query));
  }

  SqlFailure failure(String statements) {
    return sql.failure(fill(statements));
  }

  /// Creates a readable table, and returns its name.
  ///
  /// @param location a name in the folder, or a URI
  /// @param format all that follows the word FORMAT
  String table(String columns, String location, String format) {
    return create("READABLE", columns, location, format);
  }

  String writable(String columns, String location, String format) {
    return create("WRITABLE", columns, location, format);
  }

  List<String> read(String columns, String location, String format) {
    return rows("SELECT * FROM " + table(columns, location, format));
  }

  /// The error from creating the table or from reading it.
  SqlFailure readFailure(String columns, String location, String format) {
    return requireNonNull(
        catchThrowableOfType(SqlFailure.class, () -> read(columns, location, format)), "no error");
  }

  private String create(String direction, String columns, String location, String format) {
    String name = "t" + ++tables;
    run(
        "CREATE %s EXTERNAL TABLE %s (%s) LOCATION ('%s') FORMAT %s"
            .formatted(
                direction,
                name,
                columns,
                location.contains("://") ? location : "{uri}/" + location,
                format));
    return name;
  }

  private String fill(String text) {
    return text.replace("{dir}", sql.schema()).replace("{uri}", "file://" + root);
  }

  @Override
  public void close() {
    sql.close();
  }
}
