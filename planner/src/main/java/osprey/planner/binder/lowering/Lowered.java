package osprey.planner.binder.lowering;

import java.util.List;
import osprey.planner.algebra.Rel;
import osprey.planner.binder.tree.Variable;

/// A step of the algebra, and the variable that each of its columns holds.
record Lowered(Rel rel, List<Variable> layout) {}
