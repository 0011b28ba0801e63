package osprey.planner.binder;

import java.util.List;
import org.jspecify.annotations.Nullable;
import osprey.catalog.lookup.CatalogView;
import osprey.functions.Functions;
import osprey.planner.algebra.Algebra;
import osprey.planner.ast.DataChange;
import osprey.planner.ast.Expression;
import osprey.planner.ast.Query;
import osprey.planner.ast.Statement;
import osprey.planner.binder.lowering.Lowering;
import osprey.planner.binder.query.BoundTree;
import osprey.planner.binder.query.Context;
import osprey.planner.binder.tree.Change;
import osprey.planner.binder.tree.Variable;
import osprey.planner.binder.typing.Parameters;
import osprey.spi.session.SessionContext;
import osprey.spi.type.Column;
import osprey.spi.type.Type;

/// Gives a statement's names and types their meaning by PostgreSQL's rules, and makes its logical
/// plan.
///
/// The work has two passes: `query` resolves the syntax into a `tree` whose columns are known by
/// identity, and `lowering` numbers them as Calcite needs.
public final class Binder {
  private Binder() {}

  /// Binds a query, an INSERT, an UPDATE or a DELETE.
  ///
  /// @param declaredParameterTypes those that are `unknown` or missing are inferred; null if the
  ///   statement may have no parameters
  public static BoundQuery bind(
      Statement statement,
      @Nullable List<Type> declaredParameterTypes,
      CatalogView catalog,
      Functions functions,
      SessionContext session) {
    var parameters = new Parameters(declaredParameterTypes);
    var context = new Context(catalog, functions, session, parameters);
    BoundTree tree =
        statement instanceof DataChange change
            ? BoundTree.of(change, context)
            : BoundTree.of((Query) statement, context);
    return lower(tree, context, parameters, functions);
  }

  /// Binds expressions that stand outside any query, as a DEFAULT or the arguments of EXECUTE do.
  /// The plan gives one row, in which each is converted as for assignment to its column.
  public static BoundQuery bindValues(
      List<Expression> values,
      List<Column> columns,
      CatalogView catalog,
      Functions functions,
      SessionContext session) {
    var parameters = new Parameters(null);
    var context = new Context(catalog, functions, session, parameters);
    return lower(BoundTree.of(values, columns, context), context, parameters, functions);
  }

  private static BoundQuery lower(
      BoundTree tree, Context context, Parameters parameters, Functions functions) {
    List<Type> parameterTypes = parameters.types();
    Change change = tree.change();
    var algebra = new Algebra();
    return new BoundQuery(
        algebra,
        Lowering.lower(tree.root(), algebra, functions),
        tree.root().columns().stream()
            .skip(change == null ? 0 : change.writtenCount())
            .map(Binder::describe)
            .toList(),
        parameterTypes,
        context.relations(),
        context.uses(),
        change);
  }

  private static BoundQuery.ResultColumn describe(Variable column) {
    Variable.Origin origin = column.origin();
    return origin == null
        ? new BoundQuery.ResultColumn(column.name(), column.type(), 0, 0)
        : new BoundQuery.ResultColumn(
            column.name(),
            column.type(),
            origin.relation().oid(),
            origin.relation().columns().get(origin.index()).number());
  }
}
