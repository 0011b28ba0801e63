package osprey.planner.ast;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// An entry of a FROM clause.
public sealed interface FromItem {
  /// A table, a view or a WITH query.
  record Table(QualifiedName name, @Nullable Alias alias, @Nullable Sample sample)
      implements FromItem {}

  record Subquery(Query query, boolean lateral, @Nullable Alias alias) implements FromItem {}

  /// One function, or the several of ROWS FROM. A function may always refer to earlier entries.
  record Functions(List<TableFunction> functions, boolean ordinality, @Nullable Alias alias)
      implements FromItem {}

  /// JSON_TABLE, which may always refer to earlier entries.
  ///
  /// @param raises ERROR ON ERROR
  record JsonTable(
      SqlJson.Search search, List<SqlJson.Column> columns, boolean raises, @Nullable Alias alias)
      implements FromItem {}

  record Join(
      JoinKind kind, FromItem left, FromItem right, JoinCondition condition, @Nullable Alias alias)
      implements FromItem {}

  /// A new name for an entry.
  ///
  /// @param columns new names for the first columns
  record Alias(Identifier name, List<Identifier> columns) {}

  /// A call whose results are rows.
  ///
  /// @param columns the column definition list of a function that returns `record`
  record TableFunction(Expression call, List<TypedColumn> columns) {}

  record TypedColumn(Identifier name, TypeName type) {}

  record Sample(Identifier method, List<Expression> arguments, @Nullable Expression seed) {}

  enum JoinKind {
    INNER,
    LEFT,
    RIGHT,
    FULL
  }

  sealed interface JoinCondition {}

  record Cross() implements JoinCondition {}

  record Natural() implements JoinCondition {}

  record On(Expression condition) implements JoinCondition {}

  record Using(List<Identifier> columns, @Nullable Identifier alias) implements JoinCondition {}
}
