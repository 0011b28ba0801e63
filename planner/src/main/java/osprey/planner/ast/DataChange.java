package osprey.planner.ast;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// INSERT, UPDATE and DELETE.
public sealed interface DataChange extends Statement {
  Query.@Nullable With with();

  Target target();

  /// Empty without a RETURNING clause.
  List<QueryBody.SelectItem> returning();

  record Target(QualifiedName table, @Nullable Identifier alias) {}

  /// INSERT.
  ///
  /// @param columns empty when the statement names none
  /// @param source null for DEFAULT VALUES
  record Insert(
      Query.@Nullable With with,
      Target target,
      List<Identifier> columns,
      @Nullable Query source,
      List<QueryBody.SelectItem> returning)
      implements DataChange {}

  record Update(
      Query.@Nullable With with,
      Target target,
      List<Assignment> assignments,
      List<FromItem> from,
      @Nullable Expression where,
      List<QueryBody.SelectItem> returning)
      implements DataChange {}

  record Delete(
      Query.@Nullable With with,
      Target target,
      List<FromItem> using,
      @Nullable Expression where,
      List<QueryBody.SelectItem> returning)
      implements DataChange {}

  /// An entry of UPDATE's SET list.
  ///
  /// @param parenthesized whether the form is `(a, b) = row or subquery`
  record Assignment(List<Identifier> columns, boolean parenthesized, Expression value) {}
}
