package osprey.server.session;

import java.time.Instant;
import org.jspecify.annotations.Nullable;
import osprey.planner.ast.Statement;

/// What Parse or PREPARE made. Its plan is in the server's cache, not here.
///
/// @param statement null for an empty query
/// @param fromSql whether PREPARE made it
public record PreparedStatement(
    String name,
    String sql,
    @Nullable Statement statement,
    Description description,
    boolean fromSql,
    Instant prepared) {}
