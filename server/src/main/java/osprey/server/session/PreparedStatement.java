package osprey.server.session;

import java.time.Instant;
import org.jspecify.annotations.Nullable;
import osprey.planner.ast.Statement;
import osprey.planner.parser.StatementText;

/// What Parse or PREPARE made. Its plan is in the server's cache, not here.
///
/// @param statement null for an empty query
/// @param text under which its runs are counted; null for an empty query
/// @param fromSql whether PREPARE made it
public record PreparedStatement(
    String name,
    String sql,
    @Nullable Statement statement,
    @Nullable StatementText text,
    Description description,
    boolean fromSql,
    Instant prepared) {
  private static final long OWN_BYTES = 1024;
  private static final long TREE_BYTES_PER_CHARACTER = 40;

  /// Longer text is mostly literals.
  private static final int MAX_TREE_CHARACTERS = 1 << 20;

  /// Roughly the heap that it takes, unless it is the unnamed one, which the next replaces.
  long keptBytes() {
    int length = text == null ? 0 : text.source().length();
    return name.isEmpty()
        ? 0
        : OWN_BYTES
            + 2L * length
            + Math.min(length, MAX_TREE_CHARACTERS) * TREE_BYTES_PER_CHARACTER;
  }
}
