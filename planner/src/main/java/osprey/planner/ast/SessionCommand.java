package osprey.planner.ast;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// Statements about a session's settings, prepared statements and cursors.
///
/// SQL's special spellings arrive under the setting's name: TIME ZONE is `timezone`, NAMES
/// `client_encoding`, SCHEMA `search_path`, ROLE `role`, SESSION AUTHORIZATION
/// `session_authorization` and TRANSACTION ISOLATION LEVEL `transaction_isolation`.
public sealed interface SessionCommand extends Statement {
  /// SET.
  ///
  /// @param values the items of the list without their quotes; empty for DEFAULT. `SET TIME ZONE
  ///   INTERVAL '+02:00'` has the one value `INTERVAL '+02:00'`
  record SetSetting(String name, List<String> values, boolean local) implements SessionCommand {}

  /// RESET.
  ///
  /// @param name null for ALL
  record Reset(@Nullable String name) implements SessionCommand {}

  /// SHOW.
  ///
  /// @param name null for ALL
  record Show(@Nullable String name) implements SessionCommand {}

  record Discard(Discarded what) implements SessionCommand {}

  enum Discarded {
    ALL,
    PLANS,
    SEQUENCES,
    TEMP
  }

  record Prepare(String name, List<TypeName> parameterTypes, SourceText<Statement> statement)
      implements SessionCommand {}

  record Execute(String name, List<Expression> arguments) implements SessionCommand {}

  /// DEALLOCATE.
  ///
  /// @param name null for ALL
  record Deallocate(@Nullable String name) implements SessionCommand {}

  /// DECLARE.
  ///
  /// @param scroll true only where SCROLL is written
  record DeclareCursor(
      String name, boolean binary, boolean scroll, boolean withHold, SourceText<Query> query)
      implements SessionCommand {}

  /// FETCH or MOVE. NEXT is FORWARD 1, PRIOR is BACKWARD 1, FIRST is ABSOLUTE 1 and LAST is
  /// ABSOLUTE -1.
  ///
  /// @param count may be negative; [#ALL] for ALL
  record Fetch(String cursor, Direction direction, long count, boolean move)
      implements SessionCommand {
    public static final long ALL = Long.MAX_VALUE;
  }

  enum Direction {
    FORWARD,
    BACKWARD,
    ABSOLUTE,
    RELATIVE
  }

  /// CLOSE.
  ///
  /// @param name null for ALL
  record CloseCursor(@Nullable String name) implements SessionCommand {}

  /// UNLISTEN.
  ///
  /// @param channel null for `*`
  record Unlisten(@Nullable String channel) implements SessionCommand {}
}
