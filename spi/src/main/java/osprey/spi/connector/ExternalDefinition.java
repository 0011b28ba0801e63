package osprey.spi.connector;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import osprey.spi.type.Column;

/// What CREATE EXTERNAL TABLE says, unchecked.
///
/// @param format in lower case
/// @param formatOptions by lower-case name, with `_` between words (`fill_missing_fields`). An
///   option without a value has `true`; a column list is its names, each in double quotes, joined
///   by commas, or `*`
/// @param options the OPTIONS clause, by lower-case name
public record ExternalDefinition(
    String name,
    List<Column> columns,
    boolean writable,
    List<String> locations,
    String format,
    Map<String, String> formatOptions,
    Map<String, String> options,
    @Nullable String encoding,
    @Nullable RejectLimit rejectLimit)
    implements Serializable {
  public record RejectLimit(int limit, boolean percent, boolean logErrors)
      implements Serializable {}
}
