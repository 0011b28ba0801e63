package osprey.planner.ast;

import org.jspecify.annotations.Nullable;

/// Statements that start, end or configure a transaction.
public sealed interface TransactionCommand extends Statement {
  /// BEGIN.
  ///
  /// @param start whether it was spelled START TRANSACTION, which is then the command tag
  record Begin(Modes modes, boolean start) implements TransactionCommand {}

  /// COMMIT or END.
  record Commit(boolean chain) implements TransactionCommand {}

  /// ROLLBACK or ABORT.
  record Rollback(boolean chain) implements TransactionCommand {}

  record Savepoint(String name) implements TransactionCommand {}

  record Release(String name) implements TransactionCommand {}

  record RollbackTo(String name) implements TransactionCommand {}

  /// SET TRANSACTION.
  ///
  /// @param session whether it is SET SESSION CHARACTERISTICS AS TRANSACTION
  record SetTransaction(Modes modes, boolean session) implements TransactionCommand {}

  /// Each part is null where the statement is silent.
  ///
  /// @param isolation as the setting spells it, such as `read committed`
  record Modes(
      @Nullable String isolation, @Nullable Boolean readOnly, @Nullable Boolean deferrable) {}
}
