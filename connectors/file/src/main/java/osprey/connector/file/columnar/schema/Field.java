package osprey.connector.file.columnar.schema;

/// A column of a file, or a member of a struct.
public record Field(String name, FieldType type) {}
