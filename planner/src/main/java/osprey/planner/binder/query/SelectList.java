package osprey.planner.binder.query;

import static osprey.planner.binder.typing.Errors.error;

import com.google.common.primitives.Ints;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import osprey.planner.ast.Expression;
import osprey.planner.ast.QualifiedName;
import osprey.planner.binder.tree.References;
import osprey.planner.binder.tree.Scalar;
import osprey.planner.binder.typing.Errors;
import osprey.planner.binder.typing.Types;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;

/// A query's result columns, to which ORDER BY, GROUP BY and DISTINCT ON may refer by name or by
/// number.
final class SelectList {
  private static final int MAX_COLUMNS = 1664;

  private final Scope scope;
  private final List<Field> fields;

  SelectList(Scope scope, List<Field> fields) {
    if (fields.size() > MAX_COLUMNS) {
      throw new OspreyException(
          SqlState.TOO_MANY_COLUMNS,
          "target lists can have at most %d entries".formatted(MAX_COLUMNS));
    }
    this.scope = scope;
    this.fields = new ArrayList<>(fields);
  }

  List<Field> fields() {
    return fields;
  }

  /// The key of an ORDER BY or DISTINCT ON, where a result column hides an input column.
  Scalar sortKey(Expression key, String construct) {
    return resultColumn(key, construct)
        .orElseGet(() -> scope.context().coercions.resolve(scope.bind(key)));
  }

  /// The key of a GROUP BY, where an input column hides a result column.
  Scalar groupKey(Expression key) {
    boolean input =
        key instanceof Expression.ColumnReference(QualifiedName name)
            && name.qualifier().isEmpty()
            && scope.localColumn(name).isPresent();
    Scalar value =
        (input ? Optional.<Scalar>empty() : resultColumn(key, "GROUP BY"))
            .orElseGet(
                () -> scope.context().coercions.resolve(scope.in(Clause.GROUP_BY).bind(key)));
    for (Scalar.Reference reference : References.of(value)) {
      if (reference.depth() == scope.level().depth) {
        Clause.GROUP_BY.require(reference.variable().role(), key.position());
      }
    }
    Types.requireEquality(value.type(), Positions.start(key));
    return value;
  }

  /// The value of a column, which from now on has a type.
  Scalar resolve(int index) {
    Field field = fields.get(index);
    fields.set(index, field.withValue(scope.context().coercions.resolve(field.value())));
    return fields.get(index).value();
  }

  private Optional<Scalar> resultColumn(Expression key, String construct) {
    int position = key.position();
    if (key instanceof Expression.Literal literal) {
      Integer number =
          literal.kind() == Expression.LiteralKind.INTEGER ? Ints.tryParse(literal.text()) : null;
      if (number == null) {
        throw Errors.syntaxError(position, "non-integer constant in " + construct);
      }
      if (number < 1 || number > fields.size()) {
        throw error(
            SqlState.INVALID_COLUMN_REFERENCE,
            position,
            "%s position %d is not in select list".formatted(construct, number));
      }
      return Optional.of(resolve(number - 1));
    }
    if (!(key instanceof Expression.ColumnReference(QualifiedName name))
        || !name.qualifier().isEmpty()) {
      return Optional.empty();
    }
    List<Scalar> matches =
        IntStream.range(0, fields.size())
            .filter(i -> fields.get(i).name().equals(name.name()))
            .mapToObj(this::resolve)
            .distinct()
            .toList();
    if (matches.size() > 1) {
      throw error(
          SqlState.AMBIGUOUS_COLUMN, position, "%s \"%s\" is ambiguous".formatted(construct, name));
    }
    return matches.stream().findFirst();
  }
}
