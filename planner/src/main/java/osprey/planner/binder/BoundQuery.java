package osprey.planner.binder;

import java.util.List;
import org.jspecify.annotations.Nullable;
import osprey.catalog.lookup.Relation;
import osprey.catalog.lookup.RelationUse;
import osprey.planner.algebra.Algebra;
import osprey.planner.algebra.Rel;
import osprey.planner.binder.tree.Change;
import osprey.spi.type.Type;

/// A statement as a logical plan, with what its client and its executor need to know of it.
///
/// @param columns what the client receives: the query's columns, or those of RETURNING
/// @param relations every relation that was resolved, views and the target of a change included
/// @param uses the relations that the statement names itself, rather than through a view
/// @param change null for a query
public record BoundQuery(
    Algebra algebra,
    Rel plan,
    List<ResultColumn> columns,
    List<Type> parameterTypes,
    List<Relation> relations,
    List<RelationUse> uses,
    @Nullable Change change) {

  /// A column of the result.
  ///
  /// @param tableOid the table or view whose column it repeats unchanged, or 0
  /// @param columnNumber that column's `attnum`, or 0
  public record ResultColumn(String name, Type type, long tableOid, int columnNumber) {}
}
