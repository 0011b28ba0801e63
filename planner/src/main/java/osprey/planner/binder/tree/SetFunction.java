package osprey.planner.binder.tree;

import java.util.List;

/// A call of a set-returning function, and the variables that take its columns.
public record SetFunction(Scalar.Apply function, List<Variable> columns) {}
