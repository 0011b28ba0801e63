package osprey.executor.plan;

/// Which rows a join gives. Its left side is the probe, and its right side the build.
public enum JoinType {
  INNER,
  /// Keeps the probe rows without a match.
  LEFT,
  /// Keeps the build rows without a match.
  RIGHT,
  FULL,
  /// Each probe row that has a match.
  SEMI,
  /// Each probe row that has none.
  ANTI,
  /// Each build row that has a match.
  RIGHT_SEMI,
  /// Each build row that has none.
  RIGHT_ANTI,
  /// As `LEFT`, but a second match fails with 21000.
  SINGLE,
  /// Each probe row, with the three-valued OR of the residual over the rows that match its keys.
  MARK,
  /// Each probe row, with the value of `key IN (build)`. It takes one key and no residual.
  NULL_AWARE_MARK;

  /// Whether a probe row without a match is of no use, so that a scan may drop it early.
  public boolean dropsUnmatchedProbeRows() {
    return switch (this) {
      case INNER, RIGHT, SEMI, RIGHT_SEMI, RIGHT_ANTI -> true;
      case LEFT, FULL, ANTI, SINGLE, MARK, NULL_AWARE_MARK -> false;
    };
  }
}
