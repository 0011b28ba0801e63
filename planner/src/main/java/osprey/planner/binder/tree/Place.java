package osprey.planner.binder.tree;

/// Where something stands in the statement. All places are equal, so that two spellings of one
/// expression are too.
public record Place(int position) {
  public static final Place NOWHERE = new Place(0);

  @Override
  public boolean equals(Object other) {
    return other instanceof Place;
  }

  @Override
  public int hashCode() {
    return 0;
  }
}
