package osprey.tests.conformance;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/// A file of SQL statements, each ending with a semicolon at the end of a line and followed by
/// PostgreSQL's outcome in lines that start with `--|`.
record Script(Path file) {
  private static final Path FOLDER = Path.of("src/test/sql");
  private static final Path FIXTURE = FOLDER.resolve("fixture.sql");
  private static final String OUTCOME = "--|";

  record Step(String sql, List<String> outcome) {}

  static List<Script> all() throws IOException {
    try (Stream<Path> files = Files.list(FOLDER)) {
      return files.filter(file -> !file.equals(FIXTURE)).sorted().map(Script::new).toList();
    }
  }

  static String fixture() throws IOException {
    return Files.readString(FIXTURE);
  }

  List<Step> steps() throws IOException {
    List<Step> steps = new ArrayList<>();
    List<String> pending = new ArrayList<>();
    for (String line : Files.readAllLines(file)) {
      if (line.startsWith(OUTCOME)) {
        steps.getLast().outcome().add(line.substring(OUTCOME.length()));
      } else if (!line.isBlank()) {
        pending.add(line);
        if (line.endsWith(";")) {
          steps.add(new Step(String.join("\n", pending), new ArrayList<>()));
          pending.clear();
        }
      }
    }
    return steps;
  }

  /// Replaces the file's outcomes with a session's.
  void record(Session session) throws IOException, SQLException {
    List<String> lines = new ArrayList<>();
    for (Step step : steps()) {
      lines.add(step.sql());
      session.outcome(step.sql()).forEach(line -> lines.add(OUTCOME + line));
      lines.add("");
    }
    Files.writeString(file, String.join("\n", lines));
  }

  @Override
  public String toString() {
    return file.getFileName().toString();
  }
}
