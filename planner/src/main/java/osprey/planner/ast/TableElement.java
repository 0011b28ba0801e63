package osprey.planner.ast;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// An entry between the parentheses of CREATE TABLE.
public sealed interface TableElement {
  /// A column.
  ///
  /// @param constraints those other than NOT NULL and DEFAULT
  /// @param options a foreign table's column options
  record ColumnDefinition(
      Identifier name,
      TypeName type,
      boolean notNull,
      @Nullable SourceText<Expression> defaultValue,
      List<Constraint> constraints,
      List<Option> options)
      implements TableElement {}

  /// The columns of another table.
  ///
  /// @param withDefaults INCLUDING DEFAULTS or INCLUDING ALL
  /// @param withComments INCLUDING COMMENTS or INCLUDING ALL
  record Like(QualifiedName table, boolean withDefaults, boolean withComments)
      implements TableElement {}

  /// A constraint of a column or a table. Osprey enforces none of these, so only the kind is kept.
  record Constraint(ConstraintKind kind, int position) implements TableElement {}

  enum ConstraintKind {
    PRIMARY_KEY,
    UNIQUE,
    CHECK,
    FOREIGN_KEY,
    IDENTITY,
    GENERATED
  }
}
