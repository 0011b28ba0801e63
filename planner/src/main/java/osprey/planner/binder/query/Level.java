package osprey.planner.binder.query;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import osprey.functions.call.Call;
import osprey.planner.ast.Query;
import osprey.planner.ast.Window;
import osprey.planner.binder.tree.GroupFunction;
import osprey.planner.binder.tree.References;
import osprey.planner.binder.tree.Scalar;
import osprey.planner.binder.tree.SetFunction;
import osprey.planner.binder.tree.Variable;
import osprey.planner.binder.tree.WindowFunction;
import osprey.spi.type.Type;

/// One SELECT, and the aggregates, window functions and set-returning functions found in it so far.
/// Equal calls are computed once.
final class Level {
  final int depth;
  final Map<GroupFunction, Variable> groupFunctions = new LinkedHashMap<>();
  final Map<WindowFunction, Variable> windowFunctions = new LinkedHashMap<>();
  final Map<Scalar.Apply, SetFunction> setFunctions = new LinkedHashMap<>();
  final Map<String, Window> namedWindows = new HashMap<>();

  /// The subqueries of the select list by their tokens, kept if a key may repeat one.
  @Nullable Map<List<String>, Field> subqueries;

  /// The name of each column's FROM entry, and the names of all entries, for error messages.
  final Map<Variable, String> columnNames = new HashMap<>();

  final Set<String> tableNames = new HashSet<>();

  /// The query's FOR UPDATE and FOR SHARE clauses.
  final List<Query.Locking> locking = new ArrayList<>();

  Level(int depth) {
    this.depth = depth;
  }

  Scalar add(GroupFunction function, String name, Type type) {
    return groupFunctions
        .computeIfAbsent(function, _ -> new Variable(name, type, Variable.Role.AGGREGATE, null))
        .at(depth);
  }

  Scalar add(WindowFunction function) {
    Call call = function.function().call();
    return windowFunctions
        .computeIfAbsent(
            function, _ -> new Variable(call.name(), call.resultType(), Variable.Role.WINDOW, null))
        .at(depth);
  }

  /// Whether a reference is to a variable of this query with that role.
  boolean owns(Scalar.Reference reference, Variable.Role role) {
    return reference.depth() == depth && reference.variable().role() == role;
  }

  boolean isUsedBy(List<Scalar> values, Variable.Role role) {
    return References.of(values).stream().anyMatch(reference -> owns(reference, role));
  }

  /// Whether a locking clause covers the FROM entry of that name.
  boolean locks(@Nullable String entry) {
    return locking.stream()
        .anyMatch(
            clause ->
                clause.tables().isEmpty()
                    || clause.tables().stream().anyMatch(table -> table.name().equals(entry)));
  }
}
