package osprey.functions.call;

/// Where a cast may be applied. Each context also allows the casts of those before it.
public enum CastContext {
  IMPLICIT("$implicit"),
  ASSIGNMENT("$assignment"),
  EXPLICIT("$explicit");

  private final String functionName;

  CastContext(String functionName) {
    this.functionName = functionName;
  }

  /// The name under which casts of this context are declared.
  public String functionName() {
    return functionName;
  }

  public boolean allows(CastContext needed) {
    return compareTo(needed) >= 0;
  }
}
