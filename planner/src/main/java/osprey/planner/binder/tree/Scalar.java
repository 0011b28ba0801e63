package osprey.planner.binder.tree;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import osprey.functions.call.Call;
import osprey.spi.type.Type;

/// A typed expression whose names and functions are resolved.
///
/// Aggregates, window functions and set-returning functions are not among them: their query
/// computes them into variables.
public sealed interface Scalar {
  Type type();

  default List<Scalar> operands() {
    return List.of();
  }

  default Scalar withOperands(List<Scalar> operands) {
    return switch (this) {
      case Apply apply -> new Apply(apply.call(), operands);
      case Special special -> new Special(special.form(), operands, special.type());
      case Let let -> new Let(let.variable(), operands.getFirst(), operands.getLast());
      case Subquery query ->
          new Subquery(query.form(), query.rows(), operands, query.outerReferences());
      case Constant _, Untyped _, Parameter _, Reference _ -> this;
    };
  }

  /// A boxed value.
  record Constant(Type type, @Nullable Object value) implements Scalar {
    /// Values that SQL finds equal, such as 1.0 and 1.00, still make different constants.
    @Override
    public boolean equals(Object other) {
      return other instanceof Constant that
          && type.equals(that.type)
          && Objects.equals(value, that.value)
          && String.valueOf(value).equals(String.valueOf(that.value));
    }

    @Override
    public int hashCode() {
      return Objects.hashCode(value);
    }
  }

  /// A quoted literal or NULL, until its use gives it a type.
  record Untyped(@Nullable String text, Place place) implements Scalar {
    @Override
    public Type type() {
      return Type.UNKNOWN;
    }
  }

  /// A parameter, counted from 1. Its type is `unknown` until its use gives it one.
  record Parameter(int number, Type type, Place place) implements Scalar {}

  /// The value of a variable.
  ///
  /// @param depth the nesting of the query to which the variable belongs
  record Reference(Variable variable, int depth, Place place) implements Scalar {
    public static final int LOCAL = -1;

    @Override
    public Type type() {
      return variable.type();
    }
  }

  /// A call of a function, an operator or a cast.
  record Apply(Call call, List<Scalar> operands) implements Scalar {
    @Override
    public Type type() {
      return call.resultType();
    }
  }

  /// An operation that no kernel performs.
  record Special(Form form, List<Scalar> operands, Type type) implements Scalar {}

  enum Form {
    AND,
    OR,
    NOT,
    IS_NULL,
    IS_NOT_NULL,
    IS_TRUE,
    IS_NOT_TRUE,
    IS_FALSE,
    IS_NOT_FALSE,
    /// Pairs of a condition and its result, then the result otherwise.
    CASE,
    COALESCE,
    /// IS NOT DISTINCT FROM, for two values of one type.
    SAME,
    /// A value, then the items of its type to look for it among, which read no column.
    IN_LIST,
    /// The same value under another type.
    RELABEL
  }

  /// The body, in which a variable stands for a value that is computed once.
  record Let(Variable variable, Scalar value, Scalar body) implements Scalar {
    @Override
    public Type type() {
      return body.type();
    }

    @Override
    public List<Scalar> operands() {
      return List.of(value, body);
    }
  }

  /// A query within an expression.
  ///
  /// @param operands for ANY, the test of one row, which refers to the row's variables
  /// @param outerReferences what the rows take from the queries around them
  record Subquery(
      SubqueryForm form, Node rows, List<Scalar> operands, List<Reference> outerReferences)
      implements Scalar {
    public static Subquery of(SubqueryForm form, Node rows, Scalar... operands) {
      return new Subquery(form, rows, List.of(operands), References.outer(rows));
    }

    @Override
    public Type type() {
      return form == SubqueryForm.VALUE ? rows.columns().getFirst().type() : Type.BOOL;
    }
  }

  enum SubqueryForm {
    /// The one column of the one row, or NULL if there is none.
    VALUE,
    EXISTS,
    /// The OR of a test over all rows.
    ANY
  }
}
