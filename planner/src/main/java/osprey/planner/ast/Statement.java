package osprey.planner.ast;

import java.util.List;

/// A parsed SQL statement. Commands that PostgreSQL has and Osprey lacks never get this far: the
/// parser refuses them.
public sealed interface Statement
    permits Query,
        DataChange,
        Definition,
        AccessControl,
        SessionCommand,
        TransactionCommand,
        Copy,
        Statement.Explain,
        Statement.Truncate,
        Statement.Analyze,
        Statement.Vacuum,
        Statement.Lock {

  /// `EXPLAIN ANALYZE VERBOSE` arrives as the options `analyze` and `verbose`.
  record Explain(Statement statement, List<Option> options) implements Statement {}

  record Truncate(List<QualifiedName> tables) implements Statement {}

  /// ANALYZE.
  ///
  /// @param tables empty for every table of the database
  record Analyze(List<TableColumns> tables, List<Option> options) implements Statement {}

  /// `VACUUM FULL ANALYZE` arrives as the options `full` and `analyze`.
  record Vacuum(List<TableColumns> tables, List<Option> options) implements Statement {}

  /// LOCK TABLE.
  ///
  /// @param mode in lower case, such as `access exclusive`, which is the default
  record Lock(List<QualifiedName> tables, String mode, boolean noWait) implements Statement {}

  /// A table with an optional column list.
  ///
  /// @param columns empty when the statement names none
  record TableColumns(QualifiedName table, List<Identifier> columns) {}
}
