package osprey.planner.binder.tree;

import osprey.spi.type.Type;

/// A column that is true in every row of an outer join's input, and so NULL where the join found
/// none. A reference to a whole row needs one; the plan gets it only then.
public final class Marker {
  private final Variable variable = Variable.of("present", Type.BOOL);
  private boolean used;

  public Variable use() {
    used = true;
    return variable;
  }

  public Variable variable() {
    return variable;
  }

  public boolean isUsed() {
    return used;
  }
}
