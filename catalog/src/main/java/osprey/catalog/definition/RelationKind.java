package osprey.catalog.definition;

/// The kinds of relation that clients tell apart.
public enum RelationKind {
  TABLE('r', "table"),
  VIEW('v', "view"),
  FOREIGN_TABLE('f', "foreign table");

  private final char code;
  private final String noun;

  RelationKind(char code, String noun) {
    this.code = code;
    this.noun = noun;
  }

  /// As `pg_class.relkind` has it.
  public char code() {
    return code;
  }

  public String noun() {
    return noun;
  }
}
