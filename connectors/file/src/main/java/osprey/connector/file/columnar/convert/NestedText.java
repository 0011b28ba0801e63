package osprey.connector.file.columnar.convert;

import osprey.connector.file.format.Options;

/// How a list, map or struct prints in a text column.
///
/// @param quoted whether names and strings are JSON strings, or stand bare as PXF prints Avro's
public record NestedText(
    boolean quoted, String itemDelimiter, String mapKeyDelimiter, String fieldNameDelimiter) {
  /// JSON without spaces, as Hive prints.
  public static final NestedText JSON = new NestedText(true, ",", ":", ":");

  /// The form that PXF's delimiter options describe.
  public static NestedText of(boolean quoted, Options options) {
    return new NestedText(
        quoted,
        options.text("collection_delim").orElse(","),
        options.text("mapkey_delim").orElse(":"),
        options.text("recordkey_delim").orElse(":"));
  }
}
