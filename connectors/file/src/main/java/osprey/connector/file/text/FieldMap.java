package osprey.connector.file.text;

import java.util.List;
import java.util.stream.IntStream;
import osprey.spi.type.Column;

/// Which field of a file's rows holds each column.
///
/// @param fields by column; -1 where the file lacks the column
/// @param names of all of a row's fields
record FieldMap(List<Integer> fields, List<String> names) {
  static FieldMap byPosition(List<Column> columns) {
    return new FieldMap(
        IntStream.range(0, columns.size()).boxed().toList(),
        columns.stream().map(Column::name).toList());
  }
}
