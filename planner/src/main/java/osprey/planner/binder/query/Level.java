package osprey.planner.binder.query;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import osprey.functions.call.Call;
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

  /// The name of each column's FROM entry, and the names of all entries, for error messages.
  final Map<Variable, String> columnNames = new HashMap<>();

  final Set<String> tableNames = new HashSet<>();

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
}
