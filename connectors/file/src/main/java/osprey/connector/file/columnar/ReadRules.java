package osprey.connector.file.columnar;

import osprey.connector.file.columnar.convert.NestedText;
import osprey.connector.file.columnar.schema.Matching;
import osprey.connector.file.format.Options;

/// How a table takes its columns from a file.
///
/// @param lenient whether a value that does not fit is cut, rounded or made NULL, as in Hive,
///   rather than being a bad row
public record ReadRules(Matching matching, NestedText nestedText, boolean lenient) {
  public static ReadRules ofHive(Matching matching) {
    return new ReadRules(matching, NestedText.JSON, true);
  }

  /// The rules of a Parquet or ORC external table.
  public static ReadRules of(Options options) {
    return new ReadRules(
        options.flag("map_by_position", false) ? Matching.POSITION : Matching.NAME,
        NestedText.of(true, options),
        false);
  }
}
