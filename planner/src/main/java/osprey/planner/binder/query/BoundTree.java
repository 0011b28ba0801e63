package osprey.planner.binder.query;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import osprey.planner.ast.DataChange;
import osprey.planner.ast.Expression;
import osprey.planner.ast.Query;
import osprey.planner.binder.tree.Change;
import osprey.planner.binder.tree.Node;
import osprey.planner.binder.tree.Scalar;
import osprey.planner.binder.tree.ScalarTrees;
import osprey.planner.binder.typing.Errors;
import osprey.spi.type.Column;

/// A statement whose names and types are all resolved.
///
/// @param change null for a query
public record BoundTree(Node root, @Nullable Change change) {
  public static BoundTree of(Query query, Context context) {
    return new BoundTree(
        QueryBinder.bind(query, Scope.root(context)).project(context.coercions), null);
  }

  public static BoundTree of(DataChange change, Context context) {
    return new ChangeBinder(change, Scope.root(context)).bind();
  }

  /// One row of values that read no table, each converted as for assignment to its column.
  public static BoundTree of(List<Expression> values, List<Column> columns, Context context) {
    Scope scope = Scope.root(context);
    List<Field> fields = new ArrayList<>();
    for (Expression expression : values) {
      Column column = columns.get(fields.size());
      Scalar value = scope.bind(expression);
      if (ScalarTrees.hasSubquery(value)) {
        throw Errors.notSupported(
            expression.position(),
            "cannot use subquery in DEFAULT expression or EXECUTE parameter");
      }
      fields.add(
          new Field(
              column.name(), context.coercions.assign(value, column, Positions.start(expression))));
    }
    return new BoundTree(
        new Rows(Node.oneRow(), fields, List.of()).project(context.coercions), null);
  }
}
