package osprey.planner.ast;

import org.jspecify.annotations.Nullable;

/// `[LOG ERRORS [INTO table [KEEP] | PERSISTENTLY]] SEGMENT REJECT LIMIT count [ROWS | PERCENT]`.
/// The parser has checked the range of the count.
public record RejectLimit(
    int count,
    boolean percent,
    boolean logErrors,
    boolean persistently,
    @Nullable QualifiedName errorTable) {}
