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
/// @param foreign whether CREATE FOREIGN TABLE made it. Such a table takes the options of a
///   readable one, and is written too if its source can be
public record ExternalDefinition(
    String name,
    List<Column> columns,
    boolean writable,
    List<String> locations,
    String format,
    Map<String, String> formatOptions,
    Map<String, String> options,
    @Nullable String encoding,
    @Nullable RejectLimit rejectLimit,
    boolean foreign)
    implements Serializable {

  /// A table that is not a foreign one.
  public ExternalDefinition(
      String name,
      List<Column> columns,
      boolean writable,
      List<String> locations,
      String format,
      Map<String, String> formatOptions,
      Map<String, String> options,
      @Nullable String encoding,
      @Nullable RejectLimit rejectLimit) {
    this(
        name,
        columns,
        writable,
        locations,
        format,
        formatOptions,
        options,
        encoding,
        rejectLimit,
        false);
  }

  public record RejectLimit(int limit, boolean percent, boolean logErrors)
      implements Serializable {}

  public ExternalDefinition withColumns(List<Column> newColumns) {
    return new ExternalDefinition(
        name,
        newColumns,
        writable,
        locations,
        format,
        formatOptions,
        options,
        encoding,
        rejectLimit,
        foreign);
  }
}
