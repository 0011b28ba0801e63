package osprey.planner.algebra;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import osprey.functions.call.Call;
import osprey.functions.call.Volatility;

/// What a node of a scalar expression means. Calcite sees an opaque operator, so it never folds or
/// simplifies with semantics of its own; Osprey's code switches over this.
public sealed interface Term {
  default boolean isVolatile() {
    return this instanceof Invoke(Call call) && call.volatility() == Volatility.VOLATILE;
  }

  /// A column of the input. For a join, the left input's columns come first.
  record ColumnAt(int index) implements Term {}

  record Constant(@Nullable Object value) implements Term {
    /// SQL's equality would merge constants that print differently, such as 1.0 and 1.00.
    @Override
    public boolean equals(Object other) {
      return other instanceof Constant that
          && Objects.equals(value, that.value)
          && String.valueOf(value).equals(String.valueOf(that.value));
    }

    @Override
    public int hashCode() {
      return Objects.hashCode(value);
    }
  }

  /// The statement's parameter, counted from 0.
  record Parameter(int index) implements Term {}

  /// A value that an enclosing subquery or lateral join takes from its outer row.
  record Outer(int slot) implements Term {}

  record Invoke(Call call) implements Term {}

  /// A subquery whose `Outer` slots are filled by the node's operands, in order.
  record Subquery(SubqueryKind kind, Rel plan, List<Integer> slots) implements Term {}

  enum SubqueryKind {
    /// The only column of the only row, or NULL; a second row is an error.
    SCALAR,
    /// The three-valued OR of the only column, a boolean. EXISTS, IN, ANY and ALL are built on it.
    ANY
  }

  /// The forms that evaluate their operands lazily or treat NULL in their own way.
  enum Form implements Term {
    AND,
    OR,
    NOT,
    IS_NULL,
    /// Operands: condition, result, condition, result, ..., otherwise.
    CASE,
    COALESCE,
    /// Operands: the value, then items of its type, made of constants and parameters alone.
    IN_LIST,
    /// Equality of two values of one type as GROUP BY sees it, with NULL equal to NULL.
    SAME
  }
}
