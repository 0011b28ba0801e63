package osprey.connector.file.scan;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import osprey.connector.file.format.FileFormat;
import osprey.connector.file.format.ReadRequest;
import osprey.connector.file.io.DataFile;
import osprey.connector.file.io.FileStore;
import osprey.spi.connector.Filter;
import osprey.spi.connector.Scan;
import osprey.spi.session.SessionContext;
import osprey.spi.type.Column;
import osprey.spi.type.Type;

/// Files that share a format and a layout, such as those of one partition.
///
/// @param fileColumns the columns as the format should see them
/// @param origins for each column of the table, where its values come from
public record FileGroup(
    FileFormat format, List<DataFile> files, List<Column> fileColumns, List<Origin> origins) {
  /// Where a table's column comes from.
  public sealed interface Origin {}

  /// @param position in `fileColumns`, where the column has the table's type
  public record Stored(int position) implements Origin {}

  /// @param value boxed
  public record Constant(Type type, @Nullable Object value) implements Origin {}

  /// Files that hold just the table's columns.
  public static FileGroup of(FileFormat format, List<DataFile> files, List<Column> columns) {
    return new FileGroup(
        format,
        files,
        columns,
        IntStream.range(0, columns.size()).<Origin>mapToObj(Stored::new).toList());
  }

  /// The table's scan in the files' terms.
  ReadRequest request(FileStore store, Scan scan, SessionContext session) {
    List<Integer> columns =
        scan.columns().stream().flatMap(column -> position(column).stream()).toList();
    List<Filter> filters = translate(scan.filters());
    return new ReadRequest(store, fileColumns, new Scan(columns, filters, scan.limit()), session);
  }

  private Optional<Integer> position(int column) {
    return origins.get(column) instanceof Stored(int position)
        ? Optional.of(position)
        : Optional.empty();
  }

  private List<Filter> translate(List<Filter> filters) {
    return filters.stream().flatMap(filter -> translate(filter).stream()).toList();
  }

  /// A filter on stored columns that every row passing this one also passes.
  private Optional<Filter> translate(Filter filter) {
    return switch (filter) {
      case Filter.Compare(int column, Filter.Operator operator, Object value) ->
          position(column).map(position -> new Filter.Compare(position, operator, value));
      case Filter.In(int column, List<Object> values) ->
          position(column).map(position -> new Filter.In(position, values));
      case Filter.IsNull(int column) -> position(column).map(Filter.IsNull::new);
      case Filter.IsNotNull(int column) -> position(column).map(Filter.IsNotNull::new);
      case Filter.And(List<Filter> parts) ->
          Optional.of(translate(parts)).filter(kept -> !kept.isEmpty()).map(Filter.And::new);
      case Filter.Or(List<Filter> parts) ->
          Optional.of(translate(parts))
              .filter(kept -> kept.size() == parts.size())
              .map(Filter.Or::new);
    };
  }
}
