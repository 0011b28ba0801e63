package osprey.planner.ast;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// One change that ALTER makes.
public sealed interface AlterAction {
  record Rename(Identifier newName) implements AlterAction {}

  record SetSchema(Identifier schema) implements AlterAction {}

  /// SET or RESET of a list of parameters.
  record SetOptions(List<Option> options, boolean reset) implements AlterAction {}

  /// OWNER TO.
  ///
  /// @param owner null for CURRENT_USER and the like
  record SetOwner(@Nullable String owner) implements AlterAction {}

  record AddColumn(TableElement.ColumnDefinition column, boolean ifNotExists)
      implements AlterAction {}

  record DropColumn(Identifier column, boolean ifExists, boolean cascade) implements AlterAction {}

  record RenameColumn(Identifier column, Identifier newName) implements AlterAction {}

  /// SET DEFAULT or DROP DEFAULT.
  ///
  /// @param value null for DROP DEFAULT
  record SetDefault(Identifier column, @Nullable SourceText<Expression> value)
      implements AlterAction {}

  /// SET NOT NULL or DROP NOT NULL.
  record SetNotNull(Identifier column, boolean notNull) implements AlterAction {}
}
