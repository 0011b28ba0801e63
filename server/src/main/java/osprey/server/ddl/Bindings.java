package osprey.server.ddl;

import java.util.List;
import osprey.catalog.lookup.RelationUse;
import osprey.catalog.resolve.StatementCatalog;
import osprey.functions.Functions;
import osprey.planner.ast.Expression;
import osprey.planner.ast.Query;
import osprey.planner.binder.Binder;
import osprey.planner.binder.BoundQuery;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.session.SessionContext;
import osprey.spi.type.Column;

/// Has the binder check the SQL that a definition stores.
final class Bindings {
  record View(List<Column> columns, List<RelationUse> uses) {}

  private Bindings() {}

  static View view(Query query, StatementCatalog catalog) {
    SessionContext session = catalog.session();
    BoundQuery bound = Binder.bind(query, null, catalog, session.service(Functions.class), session);
    return new View(
        bound.columns().stream().map(column -> new Column(column.name(), column.type())).toList(),
        bound.uses());
  }

  static void checkDefault(Expression value, Column column, StatementCatalog catalog) {
    SessionContext session = catalog.session();
    BoundQuery bound =
        Binder.bindValues(
            List.of(value), List.of(column), catalog, session.service(Functions.class), session);
    if (!bound.relations().isEmpty()) {
      throw new OspreyException(
          SqlState.FEATURE_NOT_SUPPORTED, "cannot use subquery in DEFAULT expression");
    }
  }
}
