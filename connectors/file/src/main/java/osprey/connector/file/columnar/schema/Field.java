package osprey.connector.file.columnar.schema;

/// A column of a file, or a member of a struct.
///
/// @param id the number that a table format gave it, which outlasts a change of name, or `NO_ID`
public record Field(String name, FieldType type, int id) {
  public static final int NO_ID = -1;

  public Field(String name, FieldType type) {
    this(name, type, NO_ID);
  }
}
