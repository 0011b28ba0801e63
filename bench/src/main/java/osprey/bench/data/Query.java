package osprey.bench.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;

/// A named query with exactly one right answer. Every engine is sent the same text.
public record Query(String name, String sql) {
  private static final Pattern NAMED_STATEMENT = Pattern.compile("-- (\\S+)\\s([^;]+);");

  /// Reduces a script of one statement to a line.
  static String oneLine(String script) {
    return script.replaceAll("--.*", "").replaceAll("\\s+", " ").strip().replaceAll(";$", "");
  }

  /// The statements of a resource, each named by the comment above it.
  static List<Query> allIn(String resource) {
    return NAMED_STATEMENT
        .matcher(resource(resource))
        .results()
        .map(match -> new Query(match.group(1), oneLine(match.group(2))))
        .toList();
  }

  static String resource(String name) {
    try {
      return IOUtils.resourceToString(name, UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /// Appends keys to the final ORDER BY list, or starts one, to settle ties.
  Query thenOrderedBy(String keys) {
    String lead = sql.contains("ORDER BY") ? ", " : " ORDER BY ";
    return new Query(name, sql.replaceFirst("( LIMIT \\d+)?$", lead + keys + "$1"));
  }
}
