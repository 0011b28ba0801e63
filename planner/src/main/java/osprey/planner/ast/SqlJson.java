package osprey.planner.ast;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// The clauses of the SQL/JSON query functions and of JSON_TABLE.
public interface SqlJson {
  /// A document, a path, and the values that PASSING gives the path's variables.
  record Search(Expression document, Expression path, List<Expression.NamedArgument> variables) {}

  /// How the items that a path finds become one value.
  ///
  /// @param type null where the call leaves it open
  /// @param onEmpty the value when nothing is found; null to fail
  /// @param onError the value in place of an error; null to fail
  record Result(
      Form form,
      @Nullable TypeName type,
      Wrapper wrapper,
      boolean omitsQuotes,
      @Nullable Expression onEmpty,
      @Nullable Expression onError) {}

  enum Form {
    JSON_EXISTS,
    JSON_VALUE,
    JSON_QUERY
  }

  enum Wrapper {
    NONE,
    CONDITIONAL,
    UNCONDITIONAL
  }

  /// An entry of a COLUMNS clause.
  sealed interface Column {}

  record Ordinality(Identifier name) implements Column {}

  /// @param path null for the member that has the column's name
  record Value(Identifier name, @Nullable Expression path, Result result) implements Column {}

  record Nested(Expression path, List<Column> columns) implements Column {}
}
